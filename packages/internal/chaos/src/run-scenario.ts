// Brings a cluster up, runs one scenario on it, checks the log, and takes it down whatever happens.
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { PostgresServer } from '@wow/rig'
import { count, findMismatches, gatherEvidence, listMismatches, mismatchText, ProcessCluster, readList } from 'demo'
import type { Finding, Outcome, Scenario } from './scenario.ts'
import { wire } from './wiring.ts'

const DEFAULT_LIMIT_MS = 90_000

export interface Venue {
  readonly database: PostgresServer
  readonly interrupted: AbortSignal
  /** Gets each line that a node prints. */
  readonly onOutput: (name: string, line: string) => void
}

export interface Verdict extends Pick<Outcome, 'findings' | 'notes'> {
  /** Whether the log agrees with every answer. */
  readonly safety: Finding
  /** Whether the list of balances agrees with the log. Not judged if the database lost commits. */
  readonly readModel?: Finding
}

/** Rejects if a node crashes or the time runs out. */
export async function runScenario(scenario: Scenario, { database, interrupted, onOutput }: Venue): Promise<Verdict> {
  const { limitMs = DEFAULT_LIMIT_MS } = scenario
  const { location, victimSetup, proxy, replica } = await wire(scenario, database)
  const ending = new AbortController()
  const fail = (message: string): void => ending.abort(new Error(message))
  const limit = setTimeout(fail, limitMs, `It did not end within ${limitMs / 1000} s`)
  const signal = AbortSignal.any([interrupted, ending.signal])
  const cluster = new ProcessCluster({
    location,
    script: join(import.meta.dirname, 'node/main.ts'),
    signal,
    onOutput: (name, line) => signal.aborted || onOutput(name, line),
    onCrash: (name, how) => fail(`${name} crashed (${how})`),
  })

  async function run(): Promise<Verdict> {
    const [victim] = await Promise.all([
      cluster.start('node-1', victimSetup),
      cluster.start('node-2'),
      cluster.start('node-3'),
    ])
    await cluster.untilSettled()
    const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal })
    const outcome = await scenario.run({ cluster, database, victim, replica, proxy, signal, wait })
    const { exchanges, findings, notes } = outcome
    const evidence = await gatherEvidence(exchanges, { processes: cluster.live, location })
    if (outcome.mayBeLost) return judgeAfterLoss(outcome, evidence)
    const mismatches = await findMismatches(evidence)
    const list = await readList(cluster.live[0]!, signal)
    const misListed = listMismatches(list, evidence.rows)
    return {
      findings,
      notes: [...notes, ...[mismatches, misListed].filter((found) => found.length > 0).map(mismatchText)],
      safety: noMismatch('Nothing lost, nothing twice', mismatches, `${count(exchanges.length)} commands`),
      readModel: noMismatch('Read model equals the log', misListed, `${count(list.length)} balances`),
    }
  }

  try {
    const verdict = await Promise.race([once(signal, 'abort'), run()])
    signal.throwIfAborted()
    return verdict as Verdict
  } finally {
    clearTimeout(limit)
    ending.abort()
    await cluster.killAll()
    await Promise.all([proxy?.stop(), replica?.stop()])
  }
}

/** Leaves out the answers that the database may lose and has lost. All others, and the whole log, are checked as usual. */
async function judgeAfterLoss(
  { exchanges, findings, notes, mayBeLost }: Outcome,
  evidence: Awaited<ReturnType<typeof gatherEvidence>>,
): Promise<Verdict> {
  const lost = new Set(exchanges.filter(mayBeLost!).map(({ command }) => command.requestId))
  for (const { requestId } of evidence.rows) lost.delete(requestId)
  const sends = evidence.sends.filter(({ requestId }) => !lost.has(requestId))
  const mismatches = await findMismatches({ ...evidence, sends })
  return {
    findings: [
      ...findings,
      { bar: 'The replica lacks commits', measured: `${count(lost.size)} lost`, met: lost.size > 0 },
    ],
    notes: mismatches.length > 0 ? [...notes, mismatchText(mismatches)] : notes,
    safety: noMismatch('No hole, no other loss', mismatches, `${count(sends.length)} commands`),
  }
}

function noMismatch(bar: string, { length }: readonly unknown[], among: string): Finding {
  return { bar, measured: `${count(length)} mismatches in ${among}`, met: length === 0 }
}
