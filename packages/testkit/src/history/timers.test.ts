import { defineAggregate } from '@wow/kernel'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { checkHistory, type History, type ViolationKind } from '../index.ts'

const alarm = defineAggregate({
  context: 'home',
  name: 'alarm',
  initialState: () => ({}),
  commands: { start: z.undefined(), stop: z.undefined(), ring: z.int() },
  events: {},
  evolve: (state) => state,
  decide: {
    start: (_state, _body, { timers }) => (timers.set('bell', 'ring', 7, { everyMs: 100 }), []),
    stop: (_state, _body, { timers }) => (timers.cancel('bell'), []),
    ring: () => [],
  },
})

const bell = (dueAt: number, changes = {}) => ({
  name: 'bell',
  dueAt,
  everyMs: 100,
  type: 'ring',
  body: 7,
  revision: 1,
  ...changes,
})
const start = (set = [bell(100)]) => ({ type: 'start', timers: { set } })
const stop = (cancelled = ['bell']) => ({ type: 'stop', timers: { cancelled } })
/** By default, the first tick of the timer of row 1, on time by both clocks. */
const ring = ({ setAt = 1, dueAt = 100, time = 100, storeTime = 100, next = [bell(200)] } = {}) => ({
  type: 'ring',
  cause: `4:home5:alarm1:aa${setAt}`,
  time,
  storeTime,
  timers: { fired: { name: 'bell', dueAt }, set: next },
})

async function kindsIn(steps: { type: string; timers: object; storeTime?: number }[]) {
  const target = { context: 'home', aggregate: 'alarm', id: 'a' }
  const rows = steps.map(({ timers, storeTime = 0, ...step }, index) => ({
    ...target,
    ...step,
    requestId: `r${index}`,
    position: index + 1,
    offset: index + 1,
    version: 0,
    revision: 1,
    events: null,
    meta: null,
    answer: '{"status":"committed"}',
    timers: JSON.stringify(timers),
    decisions: [{ node: 'n', state: {}, storeTime: { earliest: storeTime, latest: storeTime } }],
  }))
  const sends = rows.filter(({ type }) => type !== 'ring').map((row) => ({ ...row, meta: undefined }))
  const history = { subjects: [{ aggregate: alarm }], sends, reads: [], firings: rows, rows }
  return [...new Set((await checkHistory(history as unknown as History)).map(({ kind }) => kind))]
}

test.for<[string, Parameters<typeof kindsIn>[0], ViolationKind[]]>([
  ['a sound run', [start(), ring(), stop(), stop([])], []],
  ['missed ticks that fire as one', [start(), ring({ storeTime: 350, next: [bell(400)] })], []],
  ['a firing after a cancel', [start(), stop(), ring()], ['fired-after-cancel']],
  ['a firing after a replacement', [start(), start(), ring()], ['fired-after-cancel']],
  ['a second firing', [start(), ring(), ring()], ['fired-twice']],
  ["a firing before the store's clock", [start(), ring({ storeTime: 99 })], ['fired-early']],
  ['a firing whose now is too early', [start(), ring({ time: 99 })], ['fired-early']],
  ['a firing of a timer that was never set', [start(), ring({ dueAt: 50 })], ['never-sent']],
  ['a timer that is not logged', [start([])], ['against-the-rules']],
  ['a timer with another body', [start([bell(100, { body: 8 })])], ['against-the-rules']],
  ['a timer that is due too soon', [start([bell(99)])], ['against-the-rules']],
  ['a cancel that is not logged', [start(), stop([])], ['against-the-rules']],
  ['a missing next tick', [start(), ring({ next: [] })], ['against-the-rules']],
  ['a next tick out of rhythm', [start(), ring({ next: [bell(190)] })], ['against-the-rules']],
  ['a tick that is passed over', [start(), ring({ next: [bell(300)] })], ['against-the-rules']],
])('the checks of timers judge %s', async ([, steps, kinds]) => {
  expect(await kindsIn(steps)).toEqual(kinds)
})
