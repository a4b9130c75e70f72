import { defineAggregate, type DecideContext } from '@wow/kernel'
import { given } from '@wow/testkit'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { times } from '../kernel/testing/bank.ts'
import { alarms, DAY } from './testing/alarms.ts'

async function after(act: (timers: DecideContext['timers']) => unknown) {
  const kettle = defineAggregate({
    context: 'home',
    name: 'kettle',
    initialState: () => null,
    commands: {
      go: z.undefined(),
      boil: z.object({ cups: z.int() }),
      any: z.any(),
      slow: z.int().refine(async () => true),
    },
    events: {},
    evolve: (state) => state,
    decide: { go: (_state, _body, { timers }) => (act(timers), []), boil: () => [], any: () => [], slow: () => [] },
  })
  return given(kettle, [], { now: 0 }).when('go').happened()
}

test.for<[unknown, string]>([
  [{ afterMs: NaN }, 'afterMs must be a finite number of milliseconds, not NaN'],
  [{ afterMs: '5000' }, 'afterMs must be a finite number of milliseconds, not "5000"'],
  [{ afterMs: Infinity }, 'not Infinity'],
  [{ afterMs: 1e16 }, 'afterMs gives a time that no Date can hold'],
  [{ at: new Date('soon') }, 'at is an invalid Date'],
  [{ at: '2030-01-01' }, 'at must be a Date or milliseconds, not "2030-01-01"'],
  [{ at: null }, 'not null'],
  [{ everyMs: 99 }, 'everyMs must be at least 100, not 99'],
  [{ everyMs: -1000 }, 'everyMs must be at least 100'],
  [{ cron: '61 * * * *' }, 'the cron text "61 * * * *" is not valid'],
  [{ cron: '0 3 * *' }, 'the cron text "0 3 * *" is not valid'],
  [{ cron: '0 0 30 2 *' }, 'no such day ever comes'],
  [{ cron: '2030-01-01T00:00:00' }, 'it must have five fields'],
  [{ cron: '0 0 0 1 1 * 2031' }, 'it must have five fields'],
  [{ cron: '' }, 'cron must be a non-empty string'],
  [{ cron: '0 3 * * *', timeZone: 'Europe/Atlantis' }, 'the timeZone "Europe/Atlantis" is unknown'],
  [{ cron: '0 3 * * *', timezone: 'Europe/Berlin' }, 'timezone'],
  [{ afterMs: 5, at: 5 }, 'its time must be one of'],
  [{ cron: '0 9 * * *', timeZone: 'BST' }, '"BST" is an abbreviation'],
  [{ cron: '0 12 * * ? *' }, 'there is no year'],
  [{}, 'its time must be one of'],
  [5000, 'its time must be { afterMs }'],
  [new Date(5), 'its time must be { afterMs }'],
  [undefined, 'not undefined'],
])('the time %o fails the command, and the error names it', async ([when, problem]) => {
  const { result, timers } = await after((own) => own.set('tea', 'any', null, when as never))
  expect(result).toMatchObject({ status: 'failed', message: expect.stringContaining('The timer "tea" cannot be set') })
  expect([result, timers]).toMatchObject([{ message: expect.stringContaining(problem) }, []])
})

test.for<[unknown, number]>([
  [{ afterMs: 0.2 }, 1],
  [{ afterMs: -5 }, -5],
  [{ afterMs: 7, at: undefined }, 7],
  [{ at: 8.64e15 }, 8.64e15],
  [{ cron: ' 0\t 3\u00a0* * thu\n' }, 3 * 3_600_000],
  [{ cron: '0 3 ? * MON\u2013TUE, FRI' }, DAY + 3 * 3_600_000],
  [{ cron: '@daily', timeZone: undefined }, DAY],
  [{ cron: '*/10 * * * * *' }, 10_000],
  [{ cron: '0 3 * * *', timeZone: 'asia/kolkata' }, 21.5 * 3_600_000],
])('the time %o is due at %d', async ([when, dueAt]) => {
  expect((await after((own) => own.set('tea', 'any', null, when as never))).timers).toMatchObject([{ dueAt }])
})

const later = { afterMs: DAY }

test.for<[string, (timers: DecideContext['timers']) => unknown]>([
  ['home.kettle has no command "brew"', (timers) => timers.set('tea', 'brew', null, later)],
  ['home.kettle has no command "toString"', (timers) => timers.set('tea', 'toString', null, later)],
  ['body.cups: Invalid input', (timers) => timers.set('tea', 'boil', { cups: 'two' }, later)],
  ['body.ring', (timers) => timers.set('tea', 'any', { ring: () => {} }, later)],
  ['16384', (timers) => timers.set('tea', 'any', 'x'.repeat(16_384), later)],
  ['must be synchronous', (timers) => timers.set('tea', 'slow', 1, later)],
  ["A timer's name must be a non-empty string", (timers) => timers.set('', 'any', null, later)],
  ["A timer's name must be a non-empty string, not 7", (timers) => timers.cancel(7 as never)],
  ['longer than the limit of 128 bytes', (timers) => timers.set('é'.repeat(65), 'any', null, later)],
  ['must not hold a NUL', (timers) => timers.set('a\0', 'any', null, later)],
  [
    '1001 timers, and an aggregate may have at most 1000',
    (timers) => times(1001, (n) => timers.set(`t${n}`, 'any', n, later)),
  ],
])('a decide fails with: %s', async ([problem, act]) => {
  expect(await after(act)).toMatchObject({
    result: { status: 'failed', message: expect.stringContaining(problem) },
    timers: [],
  })
})

test('the timers that one decide sets are together bounded by maxResultBytes', async () => {
  const { cluster, ref } = await alarms({ maxResultBytes: 65_536 })
  const plan = { set: Object.fromEntries(times(7, (n) => [n, later])), later: { note: 'x'.repeat(10_000) } }
  expect(await cluster.run(ref().send('do', plan))).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('larger than maxResultBytes (65536)'),
  })
})

test('an aggregate may have 1,000 timers', async () => {
  expect((await after((timers) => times(1000, (n) => timers.set(`t${n}`, 'any', n, later)))).timers).toHaveLength(1000)
})

test('a body is copied when it is set, and a change after the decide is refused', async () => {
  let kept!: DecideContext['timers']
  const { timers } = await after((own) => {
    const body = { cups: 1 }
    ;(kept = own).set('tea', 'boil', body, later)
    body.cups = 2
  })
  expect(timers).toMatchObject([{ body: { cups: 1 } }])
  expect(() => kept.cancel('tea')).toThrow('after its decide had returned')
})

test('a schema that converts its input does so once for each tick', async () => {
  const doubling = z.custom<{ n: number }>().transform((body) => Object.assign(body, { n: 2 * body.n }))
  const meter = defineAggregate({
    context: 'home',
    name: 'meter',
    initialState: () => null,
    commands: { count: doubling },
    events: { counted: z.number() },
    evolve: (state) => state,
    decide: { count: (_state, { n }) => [{ type: 'counted', data: n }] },
  })
  const ticking = given(meter, [], { timers: [{ name: 't', type: 'count', body: { n: 1 }, when: { everyMs: DAY } }] })
  const { events } = await ticking.whenTimerFires('t').whenTimerFires('t').happened()
  expect(events).toEqual([{ type: 'counted', data: 2 }])
})

test('no send can pose as a timer, or take the request id of one', async () => {
  const { cluster, ref, send, rung } = await alarms()
  await send({ set: { wake: later } })
  const pose = (options: object) => cluster.run(ref().send('ring', {}, options))
  expect(await pose({ timer: { name: 'wake', dueAt: 0 } })).toMatchObject({ code: 'INVALID' })
  expect(await pose({ requestId: 'wow:timer:1' })).toMatchObject({ code: 'INVALID' })
  expect(await pose({})).toMatchObject({ status: 'committed' })
  expect(await rung()).toEqual([])
})
