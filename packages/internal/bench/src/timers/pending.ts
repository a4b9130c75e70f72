// What timers that are not due cost a node: its start, its heap and its queries while idle.
import { check } from '../durable/work.ts'
import { alone } from '../harness/alone.ts'
import { quantile } from '../harness/compare.ts'
import { QueryCounter } from '../harness/query-counter.ts'
import { rounded } from '../harness/table.ts'
import { until } from '../harness/until.ts'
import { newDatabase } from '../harness/venue.ts'
import type { Part } from '../limits/finding.ts'
import { jobAt } from '../queues/deposit-job.ts'
import { ExpectedAccounts } from '../queues/expected-accounts.ts'
import { FAR_MS } from './account.ts'
import { Firings } from './firings.ts'
import { TimerNode } from './timer-node.ts'
import { vacuum } from './wow-timekeeper.ts'

/** 1,000,000 with the default turn. */
const TIMERS_PER_TURN_MS = 1000
const TIMERS_PER_ACCOUNT = 10
const MADE_AT_ONCE = 50_000
const IDLE_TURNS = 4

/** Each with the most that it may be, against a node without timers. The first two vary more from run to run. */
const FIGURES = [
  { key: 'startMs', name: 'start-up', unit: 'ms', maxRatio: 1.25 },
  { key: 'queries', name: 'idle queries', unit: 'a second', maxRatio: 1.25 },
  { key: 'heapMb', name: 'heap', unit: 'MB', maxRatio: 1.1 },
] as const

type Footprint = Record<(typeof FIGURES)[number]['key'], number>

interface Filled {
  readonly database: string
  readonly timers: number
}

export const MANY_PENDING: Part = {
  what: 'Many pending timers against none',
  async measure(venue, { rounds, turnMs }) {
    const timers = TIMERS_PER_TURN_MS * turnMs
    const many = { database: await newDatabase(venue, 'with_many'), timers, footprints: [] as Footprint[] }
    const none = { database: await newDatabase(venue, 'with_none'), timers: 0, footprints: [] as Footprint[] }
    for (const side of [many, none]) await alone(import.meta.url, setFarTimers, side)
    for (let round = 0; round < rounds; round++) {
      for (const side of round % 2 === 0 ? [many, none] : [none, many]) {
        const config = { ...side, round, idleMs: IDLE_TURNS * turnMs }
        side.footprints.push(await alone(import.meta.url, weighIdleNode, config, ['--expose-gc']))
      }
    }
    const figures = FIGURES.map(({ key, name, unit, maxRatio }) => {
      const [ours, plain] = [many, none].map(({ footprints }) =>
        quantile(
          footprints.map((footprint) => footprint[key]),
          0.5,
        ),
      )
      return { text: `${name} ${rounded(ours!)} against ${rounded(plain!)} ${unit}`, met: ours! <= maxRatio * plain! }
    })
    return {
      measured: `${rounded(timers)} timers: ${figures.map(({ text }) => text).join(', ')}`,
      bar: {
        text: `at most ${FIGURES.map(({ maxRatio }) => `${maxRatio}×`).join(', ')}`,
        met: figures.every(({ met }) => met),
      },
    }
  },
}

/** Also makes the tables, so that no timed start does. */
export async function setFarTimers({ database, timers }: Filled): Promise<void> {
  const wow = new TimerNode(database)
  await wow.start()
  const firstDueAt = Date.now() + FAR_MS
  for (let first = 0; first < timers; first += MADE_AT_ONCE) {
    const numbers = Array.from({ length: Math.min(MADE_AT_ONCE, timers - first) }, (_, index) => first + index)
    await wow.setTimers(
      numbers.map((number) => ({
        ...jobAt(number),
        id: `account-${Math.floor(number / TIMERS_PER_ACCOUNT)}`,
        dueAt: firstDueAt + number,
      })),
    )
  }
  await wow.stop()
  await vacuum(database)
}

export async function weighIdleNode(config: Filled & { round: number; idleMs: number }): Promise<Footprint> {
  const counter = new QueryCounter()
  const wow = new TimerNode(config.database)
  const start = performance.now()
  await wow.start()
  const startMs = performance.now() - start
  const queries = await counter.rateOver(config.idleMs)
  gc!()
  const heapMb = process.memoryUsage().heapUsed / 1e6

  await checkStillFires(wow, `awake-${config.round}`)
  const pending = await wow.countPending()
  check(pending === config.timers, { pending, timers: config.timers })
  await wow.stop()
  return { startMs, queries, heapMb }
}

/** A node whose timers had stopped would be quiet too. */
async function checkStillFires(wow: TimerNode, id: string): Promise<void> {
  const firings = (wow.firings = new Firings())
  const deposits = [{ ...jobAt(0), id, dueAt: Date.now() }]
  await wow.setTimers(deposits)
  await until('the timer has fired', () => firings.commitLateMs.length > 0)
  const expected = new ExpectedAccounts()
  expected.add(deposits)
  await expected.verify(wow.read)
}
