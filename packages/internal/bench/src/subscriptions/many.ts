// What 50 subscriptions cost: queries while idle, memory while catching up, and the latency of commands.
import type { Subscription, WowNode } from '@wow/kernel'
import pg from 'pg'
import { repeat } from '../durable/work.ts'
import { untilSharing } from '../durable/wow.ts'
import { alone } from '../harness/alone.ts'
import { quantile, type Pace } from '../harness/compare.ts'
import { drive } from '../harness/drive.ts'
import type { Venue } from '../harness/match.ts'
import { QueryCounter } from '../harness/query-counter.ts'
import { randomText } from '../harness/random-text.ts'
import { rounded } from '../harness/table.ts'
import { until } from '../harness/until.ts'
import { newDatabase } from '../harness/venue.ts'
import type { Part } from '../limits/finding.ts'
import { ACCOUNTS, checkTotals } from './backlog.ts'
import { plainFollower } from './follower.ts'
import { account, logDeposits, runEverywhere, sendDeposit, startNode } from './nodes.ts'
import { Totals } from './totals.ts'

const SUBSCRIPTIONS = 50
const IDLE_NODES = 3
const IDLE_TURNS = 10
const MAX_IDLE_QUERIES = 20
const LARGE_EVENTS = 10_000
const LARGE_NOTE_BYTES = 4096
const SMALL_HEAP = '--max-old-space-size=256'
const ROUND_TRIP_MS = 20
/** The status of so many subscriptions is costly. */
const STATUS_POLL_MS = 200
const POOL_SIZE = 10
/** Less than one more round trip to the database would add. */
const MAX_SLOWDOWN = 1.25

interface Timed {
  readonly database: string
  readonly durationMs: number
}

/** Plain read models. All the nodes of a process share their totals. */
class ReadModels {
  readonly #totals: Totals[]
  readonly subscriptions: Subscription[]

  constructor(count: number) {
    this.#totals = Array.from({ length: count }, () => new Totals())
    this.subscriptions = this.#totals.map(
      (totals, index) => plainFollower(account, { name: `totals-${index}` }, totals).subscription,
    )
  }

  untilRunningOn(nodes: readonly WowNode[]): Promise<void> {
    return until('every subscription runs', () => runEverywhere(nodes, this.subscriptions.length), STATUS_POLL_MS)
  }

  /** Throws unless each gets exactly the backlog's first so many events. */
  async verify(events: number): Promise<void> {
    await until('every subscription has every event', () => this.#totals.every((totals) => totals.events >= events))
    for (const totals of this.#totals) checkTotals(totals, events)
  }
}

export const IDLE_QUERIES: Part = {
  what: `Queries of three idle nodes with ${SUBSCRIPTIONS} subscriptions`,
  async measure(venue, { turnMs }) {
    const config = { database: await venue.postgres(), durationMs: IDLE_TURNS * turnMs }
    const perSecond = await alone(import.meta.url, countIdleQueries, config)
    return {
      measured: `${rounded(perSecond)} a second`,
      bar: { text: `at most ${MAX_IDLE_QUERIES}`, met: perSecond <= MAX_IDLE_QUERIES },
    }
  },
}

export async function countIdleQueries({ database, durationMs }: Timed): Promise<number> {
  const queries = new QueryCounter()
  const models = new ReadModels(SUBSCRIPTIONS)
  const pools = Array.from({ length: IDLE_NODES }, () => new pg.Pool({ connectionString: database }))
  const nodes = await Promise.all(pools.map((pool) => startNode(pool, models.subscriptions)))
  await Promise.all(nodes.map((node) => untilSharing(node, IDLE_NODES)))
  await models.untilRunningOn(nodes)
  await repeat(ACCOUNTS, 16, (number) => sendDeposit(nodes[number % IDLE_NODES]!, number))
  await models.verify(ACCOUNTS)
  for (const subscription of models.subscriptions)
    await until(
      'the checkpoints are saved',
      async () => (await nodes[0]!.subscription(subscription).status()).lag === 0,
    )
  const perSecond = await queries.rateOver(durationMs)

  // A subscription that had stopped would be quiet too.
  await sendDeposit(nodes[0]!, ACCOUNTS)
  await models.verify(ACCOUNTS + 1)
  await Promise.all(nodes.map((node) => node.stop()))
  await Promise.all(pools.map((pool) => pool.end()))
  return perSecond
}

export const SMALL_HEAP_CATCH_UP: Part = {
  what: `${SUBSCRIPTIONS} subscriptions catch up on events of 4 KB, with \`${SMALL_HEAP}\``,
  async measure(venue, { turnMs }) {
    const config = { database: await venue.postgres(), events: (LARGE_EVENTS * Math.min(turnMs, 1000)) / 1000 }
    const pool = new pg.Pool({ connectionString: config.database })
    await logDeposits(pool, config.events, randomText(LARGE_NOTE_BYTES, 0)).finally(() => pool.end())
    const text = 'does not run out of memory'
    try {
      const { elapsedMs, peakRssMb } = await alone(import.meta.url, catchUpTogether, config, [SMALL_HEAP])
      return {
        measured: `${rounded(config.events)} events in ${rounded(elapsedMs / 1000)} s, at most ${rounded(peakRssMb)} MB resident`,
        // A shorter log could fit into the heap whole.
        ...(config.events === LARGE_EVENTS && { bar: { text, met: true } }),
      }
    } catch (error) {
      if (!String(error).includes('heap out of memory')) throw error
      return { measured: 'out of memory', bar: { text, met: false } }
    }
  },
}

export async function catchUpTogether({
  database,
  events,
}: {
  database: string
  events: number
}): Promise<{ elapsedMs: number; peakRssMb: number }> {
  const pool = new pg.Pool({ connectionString: database })
  const models = new ReadModels(SUBSCRIPTIONS)
  const start = performance.now()
  const node = await startNode(pool, models.subscriptions)
  await models.verify(events)
  const elapsedMs = performance.now() - start
  await node.stop()
  await pool.end()
  return { elapsedMs, peakRssMb: (process.resourceUsage().maxRSS * 1024) / 1e6 }
}

export const DISTANT_DATABASE: Part = {
  what: `A command's p50 beside ${SUBSCRIPTIONS} handlers, with the database ${ROUND_TRIP_MS} ms away and a pool of ${POOL_SIZE}`,
  async measure(venue, pace) {
    const ours = await distantLatencies(venue, pace, SUBSCRIPTIONS)
    const plain = await distantLatencies(venue, pace, 0)
    const [p50, p90] = [0.5, 0.9].map(
      (share) => `${rounded(quantile(ours, share))} ms against ${rounded(quantile(plain, share))} ms`,
    )
    const ratio = quantile(ours, 0.5) / quantile(plain, 0.5)
    return {
      measured: `${p50}: ${rounded(ratio)}× (p90 ${p90})`,
      bar: { text: `at most ${MAX_SLOWDOWN}×`, met: ratio <= MAX_SLOWDOWN },
    }
  },
}

async function distantLatencies(venue: Venue, { rounds, turnMs }: Pace, subscriptions: number): Promise<number[]> {
  const url = new URL(await newDatabase(venue, `with_${subscriptions}`))
  url.port = String(await venue.delayed(Number(url.port), ROUND_TRIP_MS / 2))
  return alone(import.meta.url, timeCommands, { database: url.href, durationMs: rounds * turnMs, subscriptions })
}

export async function timeCommands(config: Timed & { readonly subscriptions: number }): Promise<number[]> {
  const pool = new pg.Pool({ connectionString: config.database, max: POOL_SIZE })
  const models = new ReadModels(config.subscriptions)
  const node = await startNode(pool, models.subscriptions)
  await models.untilRunningOn([node])
  // Loads every account, so that a timed command needs one round trip.
  await repeat(ACCOUNTS, 256, (number) => sendDeposit(node, number))
  await models.verify(ACCOUNTS)
  let sent = ACCOUNTS
  const { latenciesMs } = await drive(() => sendDeposit(node, sent++), { inFlight: 1, durationMs: config.durationMs })
  await models.verify(sent)
  await node.stop()
  await pool.end()
  return [...latenciesMs]
}
