import { expect } from 'vitest'
import { appendOf, row, rows } from '../log/log-client.ts'
import { AWKWARD_TEXTS, range } from '../samples.ts'
import { failureOf, indexed, timer, type TimerChecks, withTimers } from './timer-client.ts'

export const timerUpdateChecks: TimerChecks = {
  async 'an append sets, replaces and removes timers by name, and leaves the others'({ log, client, timers }) {
    // A store may treat an append of one row differently.
    for (const count of [1, 2]) {
      const stream = client.stream(`of-${count}`)
      const append = (step: number) => appendOf(stream, rows(count, step * count + 1))
      const [kept, replaced, removed] = [timer('kept', 1), timer('replaced', 2), timer('removed', 3)]
      const replacement = timer('replaced', 4, { position: 2 })
      await timers.expectPending(stream, [])
      await log.append([withTimers(append(0), [kept, replaced, removed])])
      await timers.expectPending(stream, [kept, replaced, removed])
      await log.append([withTimers(append(1), [replacement, 'removed', 'missing'])])
      await log.append([append(2)])
      await log.append([withTimers(append(3), [])])
      await timers.expectPending(stream, [kept, replacement])
      await log.append([withTimers(append(4), ['kept', 'replaced'])])
      await timers.expectPending(stream, [])
      await client.expectRows(stream, rows(5 * count))
    }
  },

  async 'an append that conflicts changes no timer, alone or in a batch'({ log, client, timers, stream }) {
    const pending = [timer('replaced', 1), timer('removed', 2)]
    await timers.update(stream, 1, ...pending)
    const losers = [
      [row(1, { requestId: 'new' })],
      [row(2, { requestId: 'request-1' })],
      [row(2), row(3, { requestId: 'request-1' })],
    ]
    for (const [index, lost] of losers.entries()) {
      const loser = withTimers(appendOf(stream, lost), [timer('replaced', 3), 'removed', timer('new', 4)])
      expect(await log.append([loser])).toEqual(['conflict'])
      const [before, after] = [client.stream(`before-${index}`), client.stream(`after-${index}`)]
      await timers.update(after, 1, timer('removed', 5))
      const outcomes = await log.append([
        withTimers(appendOf(before, [row(1)]), [timer('new', 10 + index)]),
        loser,
        withTimers(appendOf(after, [row(2)]), ['removed']),
      ])
      expect(outcomes).toEqual([expect.any(Number), 'conflict', expect.any(Number)])
      await timers.expectPending(stream, pending)
      await timers.expectPending(before, [timer('new', 10 + index)])
      await timers.expectPending(after, [])
    }
  },

  async 'of racing appends, only the winner leaves its timers'({ log, client, timers }) {
    for (const round of range(4)) {
      const stream = client.stream(`id-${round}`)
      const racers = range(4, 1).map((racer) => timer(`timer-${racer}`, 10 * round + racer))
      const outcomes = await Promise.all(
        racers.map((own) => log.append([withTimers(appendOf(stream, [row(1, { requestId: own.name })]), [own])])),
      )
      const winners = racers.filter((_, index) => outcomes[index]![0] !== 'conflict')
      expect(winners).toHaveLength(1)
      await timers.expectPending(stream, winners)
    }
  },

  async 'timers of the same name in other aggregates are fully apart'({ log, client, timers }) {
    const [stream, others] = [client.stream('alice'), client.neighboursOf('alice')]
    const own = (index: number) => [timer('a', 10 + index), timer('b', 20 + index)]
    await log.append([...others, stream].map((to, index) => withTimers(appendOf(to, [row(1)]), own(index))))
    await timers.update(stream, 2, 'a')
    await log.append([withTimers(appendOf(stream, rows(2, 3)), ['b'])])
    await timers.expectPending(stream, [])
    for (const [index, other] of others.entries()) await timers.expectPending(other, own(index))
  },

  async 'the texts and numbers of timers stay exact'({ log, client, timers }) {
    const { MAX_SAFE_INTEGER: greatest } = Number
    const stored = [
      timer('past', greatest, { dueAt: -8_640_000_000_000_000, definition: String.raw`{"b":1.0, "a":"\u0000\ud800"}` }),
      timer('just past', 2 ** 32, { dueAt: -1, definition: `"${'\u{1f600}'.repeat(2 ** 16)}"` }),
      ...AWKWARD_TEXTS.map((name, index) => timer(name, index + 1, { dueAt: index, definition: JSON.stringify(name) })),
      timer('future', greatest - 1, { dueAt: greatest, position: 2 ** 40 }),
    ]
    const stream = client.stream(`{"a",\\b} '`)
    await timers.update(stream, 1, ...stored)
    await timers.expectPending(stream, stored)
    await log.timers.postpone(stored.map((each) => failureOf(stream, each, { error: each.name, wakeAt: -each.token })))
    expect((await timers.summary()).failures).toMatchObject(
      stored.map(({ name, token }) => ({ name, error: name, wakeAt: -token })),
    )
    await timers.update(stream, 2, ...stored.slice(1).map(({ name }) => name))
    expect(await log.timers.list(stream)).toEqual(stored.slice(0, 1))
  },

  async 'one append sets and removes thousands of timers, and a batch those of thousands of aggregates'({
    log,
    client,
    timers,
    stream,
  }) {
    const many = range(2000, 1).map((token) => timer(`timer-${token}`, token))
    await timers.update(stream, 1, ...many)
    await timers.expectPending(stream, many)
    await timers.update(stream, 2, ...many.map(({ name }) => name))
    const streams = range(2000).map((index) => client.stream(`id-${index}`, { partition: index % 256 }))
    await log.append(streams.map((to, index) => withTimers(appendOf(to, [row(1)]), [many[index]!])))
    expect(await timers.byTime()).toEqual(streams.map((to, index) => indexed(to, many[index]!)))
    await log.append(streams.map((to, index) => withTimers(appendOf(to, [row(2)]), [many[index]!.name])))
    expect(await timers.byTime()).toEqual([])
  },

  async 'the index shares no object with its callers'({ log, timers, stream }) {
    const given = timer('a', 1)
    await timers.update(stream, 1, given)
    for (const each of [given, ...(await log.timers.list(stream)), ...(await timers.byTime())])
      Reflect.set(each, 'definition', '"changed"')
    await timers.expectPending(stream, [timer('a', 1)])
  },
}

export const erasedTimerChecks: TimerChecks<'erasure'> = {
  async 'an erasure removes the timers of its aggregate alone, failing or not'({ log, client, timers }) {
    const [stream, others] = [client.stream('alice'), client.neighboursOf('alice')]
    for (const [index, other] of others.entries()) await timers.update(other, 1, timer('a', 10 + index))
    await timers.update(stream, 1, timer('a', 1), timer('b', 2))
    await log.timers.postpone([failureOf(stream, timer('b', 2))])
    await client.erase(stream)
    await log.timers.postpone([failureOf(stream, timer('a', 1))])
    await timers.expectPending(stream, [])
    expect(await timers.summary()).toMatchObject({ failing: 0, failures: [] })
    for (const [index, other] of others.entries()) await timers.expectPending(other, [timer('a', 10 + index)])
  },

  async 'a timer that races an erasure is gone when both have ended'({ log, client, timers }) {
    for (const round of range(8)) {
      const stream = client.stream(`id-${round}`)
      const set = () => log.append([withTimers(appendOf(stream, [row(1)]), [timer('a', round + 1)])])
      const early = round % 2 === 0 ? set() : undefined
      await Promise.all([client.erase(stream), early ?? set()])
      await timers.expectPending(stream, [])
    }
  },
}
