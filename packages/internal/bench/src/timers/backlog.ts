// What callers see while their node works off a backlog of timers on the same accounts.
import { setTimeout as sleep } from 'node:timers/promises'
import { check } from '../durable/work.ts'
import { alone } from '../harness/alone.ts'
import { quantile } from '../harness/compare.ts'
import { drive } from '../harness/drive.ts'
import { rounded } from '../harness/table.ts'
import type { Part } from '../limits/finding.ts'
import { jobAt, roundSizes } from '../queues/deposit-job.ts'
import { Rounds } from './rounds.ts'
import { openWowTimekeeper } from './wow-timekeeper.ts'

/** 200,000 with the default turn. */
const TIMERS_PER_TURN_MS = 200
const CALLS_PER_SECOND = 1000
const MAX_P99_MS = 250

interface CallersReport {
  readonly calls: number
  readonly busy: number
  /** One for each round. */
  readonly rounds: readonly { readonly p50Ms: number; readonly p99Ms: number; readonly drainMs: number }[]
}

export const BACKLOG_CALLERS: Part = {
  what: `Callers during a backlog of timers, at ${rounded(CALLS_PER_SECOND)} a second`,
  async measure(venue, pace) {
    const config = { database: await venue.postgres(), timers: TIMERS_PER_TURN_MS * pace.turnMs, rounds: pace.rounds }
    const { calls, busy, rounds } = await alone(import.meta.url, timeCallers, config)
    const { p50Ms, p99Ms, drainMs } = rounds.reduce((worst, round) => (round.p99Ms > worst.p99Ms ? round : worst))
    return {
      measured:
        `${rounded(busy)} BUSY of ${rounded(calls)}. In the worst round p50 ${rounded(p50Ms)} ms, p99 ${rounded(p99Ms)} ms, ` +
        `while ${rounded(config.timers)} timers took ${rounded(drainMs / 1000)} s`,
      bar: { text: `no BUSY, and p99 under ${MAX_P99_MS} ms`, met: busy === 0 && p99Ms < MAX_P99_MS },
    }
  },
}

export async function timeCallers(config: {
  database: string
  timers: number
  rounds: number
}): Promise<CallersReport> {
  const keeper = await openWowTimekeeper(config)
  const rounds = new Rounds(keeper, jobAt)
  let [calls, busy] = [0, 0]
  let latenciesMs: number[] = []

  async function call(): Promise<void> {
    const deposit = { ...jobAt(calls), requestId: `caller-${calls++}` }
    const result = await keeper.wow.deposit(deposit)
    if (result.code === 'BUSY') return void busy++
    check(result.status === 'committed', result)
    rounds.expected.add([deposit])
  }

  async function beside(dueAt: number, ended: AbortSignal): Promise<void> {
    await sleep(Math.max(dueAt - Date.now(), 0))
    latenciesMs = [...(await drive(call, { perSecond: CALLS_PER_SECOND, durationMs: Infinity }, ended)).latenciesMs]
  }

  const [warmUp, ...sizes] = roundSizes(config.timers, config.rounds)
  await rounds.warmUp({ jobs: warmUp!, gapMs: 0, beside })
  const figures = []
  for (const jobs of sizes) {
    const { commitLateMs } = await rounds.run({ jobs, gapMs: 0, beside })
    check(latenciesMs.length > 0, 'no caller ran during the backlog')
    figures.push({
      p50Ms: quantile(latenciesMs, 0.5),
      p99Ms: quantile(latenciesMs, 0.99),
      drainMs: quantile(commitLateMs, 1),
    })
  }
  await rounds.verifyAndClose()
  return { calls, busy, rounds: figures }
}
