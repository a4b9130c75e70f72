// Brings a cluster up, runs one scenario on it, checks the log, and takes it down whatever happens.
import { once } from 'node:events'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { startProxy, type FaultProxy, type PostgresServer } from '@wow/rig'
import { freePort, LOOPBACK } from '@wow/rig/loopback'
import {
  count,
  findMismatches,
  gatherEvidence,
  listMismatches,
  mismatchText,
  newSchema,
  ProcessCluster,
  readList,
} from 'demo'
import type { NodeSetup, SchemaLocation } from 'demo'
import type { Finding, Outcome, Scenario } from './scenario.ts'

const DEFAULT_LIMIT_MS = 90_000

export interface Venue {
  readonly database: PostgresServer
  readonly interrupted: AbortSignal
  /** Gets each line that a node prints. */
  readonly onOutput: (name: string, line: string) => void
}

export interface Verdict extends Omit<Outcome, 'exchanges'> {
  /** Whether the log agrees with every answer. */
  readonly safety: Finding
  /** Whether the list of balances agrees with the log. */
  readonly readModel: Finding
}

/** Rejects if a node crashes or the time runs out. */
export async function runScenario(scenario: Scenario, { database, interrupted, onOutput }: Venue): Promise<Verdict> {
  const { limitMs = DEFAULT_LIMIT_MS } = scenario
  const location = newSchema(database.url)
  const { proxy, setup } = await wireVictim(scenario, location)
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
      cluster.start('node-1', setup),
      cluster.start('node-2'),
      cluster.start('node-3'),
    ])
    await cluster.untilSettled()
    const wait = (ms: number): Promise<void> => sleep(ms, undefined, { signal })
    const { exchanges, findings, notes } = await scenario.run({ cluster, database, victim, proxy, signal, wait })
    const evidence = await gatherEvidence(exchanges, { processes: cluster.live, location })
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
    await proxy?.stop()
  }
}

function noMismatch(bar: string, { length }: readonly unknown[], among: string): Finding {
  return { bar, measured: `${count(length)} mismatches in ${among}`, met: length === 0 }
}

async function wireVictim(
  { proxied }: Scenario,
  location: SchemaLocation,
): Promise<{ proxy?: FaultProxy; setup?: Partial<NodeSetup> }> {
  if (proxied === undefined) return {}
  if (proxied === 'peers') {
    const port = await freePort()
    const proxy = await startProxy(port)
    return { proxy, setup: { channel: { port, advertise: `${LOOPBACK}:${proxy.port}` } } }
  }
  const url = new URL(location.url)
  const proxy = await startProxy(Number(url.port))
  url.port = String(proxy.port)
  return { proxy, setup: { location: { ...location, url: url.href } } }
}
