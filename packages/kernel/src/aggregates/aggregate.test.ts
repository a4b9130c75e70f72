import { expect, test } from 'vitest'
import { z } from 'zod'
import { defineAggregate } from './aggregate.ts'

const lamp = {
  context: 'home',
  name: 'lamp',
  initialState: () => false,
  commands: { toggle: z.undefined() },
  events: { toggled: z.undefined() },
  evolve: (on: boolean) => !on,
  decide: { toggle: () => [{ type: 'toggled' as const }] },
}

test('the revision is 1 unless it is given', () => {
  expect([defineAggregate(lamp).revision, defineAggregate({ ...lamp, revision: 3 }).revision]).toEqual([1, 3])
})

test.for<[string, object]>([
  ['unknown option "revison"', { revison: 2 }],
  ['options.revision', { revision: 0 }],
  ['options.context', { context: '' }],
  ['options.name: a name must not hold a NUL', { name: 'a\0' }],
  ['options.initialState: must be a function', { initialState: {} }],
  ['options.evolve: must be a function', { evolve: undefined }],
  ['options.commands: must be an object', { commands: undefined }],
  ['options.events: must be an object', { events: null }],
  ['options.decide: must be an object', { decide: () => [] }],
  ['options.commands.toggle: must be a Standard Schema', { commands: { toggle: { amount: z.int() } } }],
  ['options.events[""]: a type must be a non-empty string', { events: { '': z.undefined() } }],
  ['options.decide.toggle: must be a function, or { io', { decide: { toggle: { IO: () => [] } } }],
  [
    'options.decide.toggle: is missing; options.decide.togle: has no schema in commands',
    { decide: { togle: () => [] } },
  ],
  ['options.decide.constructor: is missing', { commands: { ...lamp.commands, constructor: z.undefined() } }],
])('a bad definition is named: %s', ([cause, changes]) => {
  expect(() => defineAggregate({ ...lamp, ...changes })).toThrow(cause)
})

test('a definition must be an object', () => {
  expect(() => defineAggregate(undefined as never)).toThrow(/^defineAggregate: .*expected object/)
})
