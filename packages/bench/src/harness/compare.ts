import { Team, type Contender, type Turn } from './team.ts'

export interface Pace {
  readonly rounds: number
  readonly turnMs: number
}

export interface Figures {
  readonly name: string
  readonly perSecond: number
  readonly p50Ms: number
  readonly p99Ms: number
  readonly cpuMicrosEach: number
  readonly peakRssMb: number
}

export interface Comparison {
  readonly inFlight: number
  readonly ours: Figures
  readonly theirs: Figures
  /** Our rate over theirs, round by round. */
  readonly ratio: { readonly median: number; readonly min: number; readonly max: number }
}

export interface Match {
  readonly ours: Contender
  readonly theirs: Contender
  readonly inFlight: readonly number[]
}

/** The two take turns, each going first in every other round, so that a noisy machine hits both alike. */
export async function* compare(match: Match, { rounds, turnMs }: Pace): AsyncGenerator<Comparison> {
  const teams = [new Team(), new Team()] as const
  try {
    await teams[0].start(match.ours)
    await teams[1].start(match.theirs)
    for (const inFlight of match.inFlight) {
      const load = { inFlight, durationMs: turnMs }
      for (const team of teams) await team.turn(load)
      const turns: [Turn[], Turn[]] = [[], []]
      for (let round = 0; round < rounds; round++) {
        for (const side of round % 2 === 0 ? ([0, 1] as const) : ([1, 0] as const))
          turns[side].push(await teams[side].turn(load))
      }
      const ratios = turns[0].map((turn, round) => turn.perSecond / turns[1][round]!.perSecond)
      yield {
        inFlight,
        ours: summarize(match.ours.name, turns[0]),
        theirs: summarize(match.theirs.name, turns[1]),
        ratio: { median: quantile(ratios, 0.5), min: Math.min(...ratios), max: Math.max(...ratios) },
      }
    }
    await Promise.all(teams.map((team) => team.verifyAndStop()))
  } finally {
    for (const team of teams) team.kill()
  }
}

function summarize(name: string, turns: readonly Turn[]): Figures {
  const latencies = turns.flatMap((turn) => turn.latenciesMs)
  return {
    name,
    perSecond: quantile(
      turns.map((turn) => turn.perSecond),
      0.5,
    ),
    p50Ms: quantile(latencies, 0.5),
    p99Ms: quantile(latencies, 0.99),
    cpuMicrosEach: quantile(
      turns.map((turn) => turn.cpuMicrosEach),
      0.5,
    ),
    peakRssMb: turns.at(-1)!.peakRssMb,
  }
}

function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)]!
}
