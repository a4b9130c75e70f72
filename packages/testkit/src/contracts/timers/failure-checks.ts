import { expect } from 'vitest'
import { range } from '../samples.ts'
import { failureOf, indexed, timer, type TimerChecks } from './timer-client.ts'

const NOTHING = { overdue: 0, failing: 0, failures: [] }

export const timerFailureChecks: TimerChecks = {
  async 'a postponed timer wakes at its new time, and keeps all else'({ log, client, timers, stream }) {
    const [failed, other] = [timer('failed', 1), timer('other', 2)]
    await timers.update(stream, 1, failed, other)
    await log.timers.postpone([])
    for (const attempts of [1, 7]) {
      const failure = failureOf(stream, failed, { attempts, wakeAt: 100 * attempts, error: `attempt ${attempts}` })
      await log.timers.postpone([failureOf(client.stream('nobody', { aggregate: 'card' }), failed), failure])
      expect(await timers.byTime()).toEqual([indexed(stream, other), indexed(stream, failed, failure)])
      expect(await timers.byTime({ until: failure.wakeAt - 1 })).toEqual([indexed(stream, other)])
      expect(await log.timers.list(stream)).toEqual(expect.arrayContaining([failed, other]))
      const failures = [{ ...indexed(stream, failed, failure), error: failure.error }]
      expect(await timers.summary()).toEqual({ overdue: 1, failing: 1, failures })
    }
  },

  async 'a failure of a timer that was removed or replaced changes nothing'({ log, timers, stream }) {
    const [removed, replaced, replacement] = [timer('removed', 1), timer('replaced', 2), timer('replaced', 2 + 2 ** 32)]
    await timers.update(stream, 1, removed, replaced)
    await timers.update(stream, 2, 'removed', replacement)
    await log.timers.postpone([failureOf(stream, removed), failureOf(stream, replaced)])
    await timers.expectPending(stream, [replacement])
  },

  async 'the replacement of a failing timer has not failed'({ log, timers, stream }) {
    await timers.update(stream, 1, timer('a', 1))
    await log.timers.postpone([failureOf(stream, timer('a', 1))])
    await timers.update(stream, 2, timer('a', 2))
    await timers.expectPending(stream, [timer('a', 2)])
    expect(await timers.summary()).toEqual({ ...NOTHING, overdue: 1 })
  },

  async 'failures that race an append leave what the append wrote'({ log, client, timers }) {
    for (const round of range(8)) {
      const stream = client.stream(`id-${round}`)
      const [removed, replaced] = [timer('removed', 10 * round + 1), timer('replaced', 10 * round + 2)]
      const replacement = timer('replaced', 10 * round + 3)
      await timers.update(stream, 1, removed, replaced)
      const postpone = () => log.timers.postpone([failureOf(stream, replaced), failureOf(stream, removed)])
      const early = round % 2 === 0 ? postpone() : undefined
      await Promise.all([timers.update(stream, 2, 'removed', replacement), early ?? postpone()])
      await timers.expectPending(stream, [replacement])
    }
  },

  async 'a summary counts overdue and failing timers apart, each up to the limit'({ log, service, client, timers }) {
    expect(await timers.summary()).toEqual(NOTHING)
    for (const [index, context] of ['bank', 'shop'].entries()) {
      const stream = client.stream('a', { context })
      const own = range(7, 1).map((dueAt) => timer(`timer-${dueAt}`, 10 * index + dueAt, { dueAt }))
      await timers.update(stream, 1, ...own)
      await log.timers.postpone([failureOf(stream, own[0]!, { wakeAt: 2 }), failureOf(stream, own[1]!)])
    }
    expect(await timers.summary(5)).toMatchObject({ overdue: 6, failing: 4 })
    expect(await timers.summary(0)).toMatchObject({ overdue: 0, failing: 4 })
    expect(await timers.summary(5, { maxCount: 3 })).toMatchObject({ overdue: 3, failing: 3 })
    expect(await timers.summary(5, {}, { service, contexts: [] })).toEqual(NOTHING)
    expect(await timers.summary(5, {}, { service, contexts: [{ context: 'bank', partitions: [1] }] })).toEqual(NOTHING)
  },

  async 'a summary lists the first failures by due time and then token'({ log, client, timers }) {
    // The order of their next attempts is the reverse.
    const failed = [30, 40, 10, 20, 5].map((token, index) => {
      const stream = client.stream(`id-${token}`, { context: index % 2 === 0 ? 'shop' : 'bank' })
      const stored = timer('a', token, { dueAt: Math.floor(index / 2) })
      return { stream, stored, failure: failureOf(stream, stored, { wakeAt: 100 - index }) }
    })
    for (const { stream, stored } of failed.toReversed()) await timers.update(stream, 1, stored)
    await log.timers.postpone(failed.map(({ failure }) => failure))
    const all = failed.map(({ stream, stored, failure }) => ({
      ...indexed(stream, stored, failure),
      error: failure.error,
    }))
    for (const maxFailures of [1, 3, 9]) {
      expect(await timers.summary(0, { maxFailures })).toEqual({
        overdue: 0,
        failing: 5,
        failures: all.slice(0, maxFailures),
      })
    }
  },
}
