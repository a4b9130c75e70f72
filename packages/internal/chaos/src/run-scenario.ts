// Brings a cluster up, runs one scenario on it, checks the log, and takes it down whatever happens.
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { PostgresServer } from '@wow/rig'
import type { History } from '@wow/testkit'
import type { Balance } from 'bank'
import {
  count,
  findMismatches,
  gatherEvidence,
  listMismatches,
  mismatchText,
  ProcessCluster,
  readList,
  waitForCatchUp,
} from 'demo'
import type { Finding, Outcome, Scenario } from './scenario.ts'
import { checkTransfers, sendsOfReaction } from './transfers.ts'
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
  /** Whether the list of balances agrees with the log. */
  readonly readModel: Finding
  /** Whether each logged transfer has arrived and is settled, once. Not judged if the load had no transfers. */
  readonly reaction: Finding | undefined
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
    await waitForCatchUp(cluster.live[0]!, 'transfers', signal)
    const evidence = await gatherEvidence(outcome.exchanges, { processes: cluster.live, location })
    return judge(outcome, evidence, await readList(cluster.live[0]!, signal))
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
async function judge(
  { exchanges, findings, notes, mayBeLost }: Outcome,
  evidence: History,
  list: readonly Balance[],
): Promise<Verdict> {
  const { rows } = evidence
  const lost = new Set(exchanges.filter((exchange) => mayBeLost?.(exchange)).map(({ command }) => command.requestId))
  for (const { requestId } of rows) lost.delete(requestId)
  const loss = { bar: 'The replica lacks commits', measured: `${count(lost.size)} lost`, met: lost.size > 0 }
  const sends = evidence.sends.filter(({ requestId }) => !lost.has(requestId))
  const inLog = await findMismatches({ ...evidence, sends }, sendsOfReaction(rows))
  const inList = listMismatches(list, rows)
  const { transfers, mismatches: inTransfers } = checkTransfers(rows)
  return {
    findings: mayBeLost ? [...findings, loss] : findings,
    notes: [...notes, ...[inLog, inList, inTransfers].filter((found) => found.length > 0).map(mismatchText)],
    safety: noMismatch(
      mayBeLost ? 'No hole, no other loss' : 'Nothing lost, nothing twice',
      inLog,
      `${count(sends.length)} commands`,
    ),
    readModel: noMismatch('Read model equals the log', inList, `${count(list.length)} balances`),
    reaction:
      transfers > 0
        ? noMismatch('Each transfer arrives once', inTransfers, `${count(transfers)} transfers`)
        : undefined,
  }
}

function noMismatch(bar: string, { length }: readonly unknown[], among: string): Finding {
  return { bar, measured: `${count(length)} mismatches in ${among}`, met: length === 0 }
}
