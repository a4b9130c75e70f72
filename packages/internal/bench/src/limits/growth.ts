// Ten times the size should cost at most ten times as much. One node on PostgreSQL, in this process.
import { httpChannel } from '@wow/channel-http'
import { createNode, type WowNode } from '@wow/kernel'
import { defineAccount, type Account } from '../durable/account.ts'
import { check, repeat } from '../durable/work.ts'
import { openStore } from '../durable/wow.ts'
import { quantile } from '../harness/compare.ts'
import type { Venue } from '../harness/match.ts'
import { randomText } from '../harness/random-text.ts'
import { rounded } from '../harness/table.ts'
import type { Finding } from './finding.ts'

const [plain, snapshotted] = [defineAccount(0), defineAccount(0, 1)]
const SILENT = { info() {}, warn() {}, error() {} }

async function withNode<T>(venue: Venue, account: Account, use: (node: WowNode) => Promise<T>): Promise<T> {
  const { store, end } = await openStore(await venue.postgres())
  const node = await createNode({
    service: 'bench',
    aggregates: [account],
    store,
    channel: httpChannel(),
    logger: SILENT,
  })
  return use(node).finally(() => node.stop().then(end))
}

async function deposit(
  node: WowNode,
  load: { count: number; inFlight: number; id: (index: number) => string; note?: string },
): Promise<void> {
  await repeat(load.count, load.inFlight, async (index) => {
    const result = await node.ref(plain, load.id(index)).send('deposit', { amount: 1, note: load.note ?? '' })
    check(result.status === 'committed', result)
  })
}

async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The two sizes take turns. */
async function growth(
  what: string,
  sizes: readonly [number, number],
  costMs: (size: number) => Promise<number>,
  atMost = 10,
): Promise<Finding> {
  const costs: [number[], number[]] = [[], []]
  for (let round = 0; round < 5; round++)
    for (const side of [0, 1] as const) costs[side].push(await costMs(sizes[side]))
  const [small, large] = costs.map((some) => quantile(some, 0.5)) as [number, number]
  return {
    what: `${what}: ${rounded(sizes[0])} and ${rounded(sizes[1])}`,
    measured: `${rounded(small)} and ${rounded(large)} ms: ${rounded(large / small)}×`,
    bar: { text: `at most ${atMost}×`, met: large / small <= atMost },
  }
}

export async function* growthFindings(venue: Venue): AsyncGenerator<Finding> {
  let series = 0
  yield* await withNode(venue, plain, async (node) => {
    const timeDeposits = (load: Parameters<typeof deposit>[1]): Promise<number> => timeMs(() => deposit(node, load))
    return [
      await growth('A command for each of so many new aggregates', [4000, 40_000], (count) =>
        timeDeposits({ count, inFlight: 256, id: () => `new-${series++}` }),
      ),
      await growth("Draining a lane's depth of", [100, 1000], (count) =>
        timeDeposits({ count, inFlight: count, id: () => 'deep' }),
      ),
      await growth('One command with a body of so many bytes', [100_000, 1_000_000], (bytes) =>
        timeDeposits({ count: 1, inFlight: 1, id: () => 'wide', note: randomText(bytes, series++) }),
      ),
    ]
  })

  await withNode(venue, snapshotted, async (node) => {
    for (const count of [1000, 10_000, 100_000, 1_000_000])
      await deposit(node, { count, inFlight: 1000, id: () => `long-${count}` })
  })
  const loadMs = (account: Account) => (count: number) =>
    withNode(venue, account, async (node) => {
      await node.ref(account, 'warm-up').read()
      return timeMs(async () => check((await node.ref(account, `long-${count}`).read()).version === count, count))
    })
  yield await growth('Replaying so many log rows', [10_000, 100_000], loadMs(plain))
  yield await growth('Loading from a snapshot, after so many commands', [1000, 1_000_000], loadMs(snapshotted), 2)
}

/** Each log has a server of its own, so that the two can take turns. */
export function longLogFinding(short: Venue, long: Venue): Promise<Finding> {
  const sizes = [40_000, 400_000] as const
  const load = { count: 3000, inFlight: 256, id: (index: number) => `account-${index % 1000}` }
  return withNode(short, plain, (onShort) =>
    withNode(long, plain, async (onLong) => {
      const nodeOf = (rows: number): WowNode => (rows === sizes[0] ? onShort : onLong)
      for (const rows of sizes) await deposit(nodeOf(rows), { ...load, count: rows })
      const what = `The same ${rounded(load.count)} commands, on a log that starts with so many rows`
      return growth(what, sizes, (rows) => timeMs(() => deposit(nodeOf(rows), load)), 1.5)
    }),
  )
}
