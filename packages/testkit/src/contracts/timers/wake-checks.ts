import { expect } from 'vitest'
import { ROOMY } from '../log/log-client.ts'
import { range } from '../samples.ts'
import { ALL_TIME, indexed, timer, type TimerChecks } from './timer-client.ts'

const DAY_MS = 86_400_000

export const wakeChecks: TimerChecks = {
  async 'timers are paged by time and then token, across contexts and kinds, and none is lost'({ client, timers }) {
    const streams = [{}, { context: 'shop' }, { aggregate: 'card', partition: 9 }].map((at) => client.stream('a', at))
    // Later timers have lower tokens, and each time is shared by all streams.
    const all = [-5, 0, 9, 10].flatMap((dueAt) =>
      [9, 10, 11, 2 ** 40].map((token, index) => {
        const stream = streams[(index + dueAt + 5) % streams.length]!
        return { stream, stored: timer(`${dueAt}-${token}`, token + 100 * (10 - dueAt), { dueAt }) }
      }),
    )
    for (const stream of streams) {
      const own = all.filter((each) => each.stream === stream).map(({ stored }) => stored)
      await timers.update(stream, 1, ...own.toReversed())
    }
    const expected = all.map(({ stream, stored }) => indexed(stream, stored))
    for (const maxRows of [1, 3, 16, 17])
      expect(await timers.byTime({ limits: { ...ROOMY, maxRows } })).toEqual(expected)
  },

  async 'a range leaves out its start and includes its end'({ timers, stream }) {
    await timers.update(stream, 1, ...range(5, 1).map((token) => timer(`timer-${token}`, token)))
    const tokens = async (wakeAt: number, token: number, until: number) =>
      (await timers.byTime({ after: { wakeAt, token }, until })).map((each) => each.token)
    expect(await tokens(2, 2, 4)).toEqual([3, 4])
    expect(await tokens(2, 1, 2)).toEqual([2])
    expect(await tokens(4, 0, 3)).toEqual([])
  },

  async 'a scope covers only its own service, and its own partitions of each context'({ service, client, timers }) {
    const places = ['bank', 'shop', 'other'].flatMap((context) =>
      [0, 1, 4095].map((partition) => ({ context, partition })),
    )
    const streams = places.map((place, index) => client.stream(`id-${index}`, place))
    for (const [index, stream] of streams.entries()) await timers.update(stream, 1, timer('a', index + 1))
    await timers.update(client.stream('a', { service: `${service}-2` }), 1, timer('a', 99))
    const contexts = [
      { context: 'unknown', partitions: [0] },
      { context: 'shop', partitions: [1] },
      { context: 'other', partitions: [] },
      { context: 'bank', partitions: [4095, 7, 0] },
    ]
    const scope = { service, contexts }
    const expected = [0, 2, 4].map((index) => indexed(streams[index]!, timer('a', index + 1)))
    for (const maxRows of [1, 9])
      expect(await timers.byTime({ scope, limits: { ...ROOMY, maxRows } })).toEqual(expected)
    expect(await timers.summary(ALL_TIME.until, {}, scope)).toMatchObject({ overdue: 3 })
  },

  async 'definitions count towards the bytes of a page'({ timers, stream }) {
    const heavy = range(12, 1).map((token) => timer(`timer-${token}`, token, { definition: `"${'d'.repeat(1000)}"` }))
    await timers.update(stream, 1, ...heavy)
    for (const maxBytes of [1, 2500])
      expect(await timers.byTime({ limits: { ...ROOMY, maxBytes } })).toMatchObject(heavy)
  },

  async "every page has the store's time, also for an empty or unknown scope"({ log, service, timers, stream }) {
    const readings: number[] = []
    const read = async (scope = timers.scope) => {
      const { rows, now } = await log.timers.listByTime(scope, ALL_TIME, { ...ROOMY, maxRows: 1 })
      readings.push(now)
      return rows.length
    }
    expect(await read()).toBe(0)
    await timers.update(stream, 1, timer('a', 1), timer('b', 2))
    expect([await read({ service, contexts: [] }), await read()]).toEqual([0, 1])
    for (const now of readings) {
      expect(now).toSatisfy(Number.isSafeInteger)
      // The database may be on another machine.
      expect(Math.abs(now - Date.now()), "the distance from this machine's clock").toBeLessThan(DAY_MS)
    }
    const first = readings[0]!
    for (const end = performance.now() + 2000; readings.at(-1) === first && performance.now() < end;) await read()
    expect(readings.at(-1), 'a later reading').toBeGreaterThan(first)
  },
}
