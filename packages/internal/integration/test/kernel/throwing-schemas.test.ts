// A rejection that nobody handles fails the test run, as it would end a node's process.
import { defineAggregate, type Schemas } from '@wow/kernel'
import { expect, test, vi } from 'vitest'
import { z } from 'zod'
import * as mini from 'zod/mini'
import { z as zod3 } from 'zod/v3'
import { Bank } from './testing/bank.ts'

type LookUp = () => Promise<never>

async function send(command: Schemas[string], event: Schemas[string] = z.any()) {
  const bank = new Bank()
  const aggregate = defineAggregate({
    context: 'bank',
    name: 'user',
    initialState: () => 0,
    commands: { name: command as z.ZodAny },
    events: { named: event as z.ZodAny },
    evolve: (count) => count + 1,
    decide: { name: (_state, data) => [{ type: 'named', data }] },
  })
  const node = await bank.start({ aggregates: [aggregate] })
  const result = await bank.run(node.ref(aggregate, 'ada').send('name', { name: 'Ada' }))
  await new Promise(setImmediate)
  return result
}

const SCHEMAS: [string, (lookUp: LookUp) => Schemas[string]][] = [
  ['refinement', (lookUp) => z.object({ name: z.string().refine(lookUp) })],
  ['superRefine', (lookUp) => z.object({ name: z.string() }).superRefine(lookUp)],
  ['transform', (lookUp) => z.object({ name: z.string().transform(lookUp).optional() })],
  ['custom type', (lookUp) => z.lazy(() => z.union([z.null(), z.record(z.string(), z.custom(lookUp))]))],
  ['refinement of zod/mini', (lookUp) => mini.object({ name: mini.string().check(mini.refine(lookUp)) })],
]

test.for([
  ...SCHEMAS,
  ['refinement of zod 3', (lookUp: LookUp) => zod3.object({ name: zod3.string().refine(lookUp) })] as const,
])("an async %s that throws in a command's schema runs once, and the command is FAILED", async ([, schemaWith]) => {
  let calls = 0
  const result = await send(schemaWith(() => (calls++, Promise.reject(new Error('The directory is down')))))
  expect(result).toMatchObject({ code: 'FAILED', message: expect.stringContaining('The directory is down') })
  expect(calls).toBe(1)
})

test.for(SCHEMAS)("an async %s that throws in an event's schema makes the command FAILED", async ([, schemaWith]) => {
  const result = await send(
    z.any(),
    schemaWith(() => Promise.reject(new Error('The directory is down'))),
  )
  expect(result).toMatchObject({ code: 'FAILED', message: expect.stringContaining('asynchronous') })
})

test('two async refinements that both throw make one FAILED command', async () => {
  const lookUp = () => Promise.reject(new Error('The directory is down'))
  expect(await send(z.object({ name: z.string().refine(lookUp).refine(lookUp) }))).toMatchObject({ code: 'FAILED' })
})

test('an async refinement that says no runs once, and the command is INVALID with its message and path', async () => {
  const isFree = vi.fn(async () => false)
  const result = await send(z.object({ name: z.string().refine(isFree, 'is taken'), age: z.int() }))
  expect(result).toMatchObject({ code: 'INVALID', message: expect.stringContaining('body.name: is taken') })
  expect(result).toMatchObject({ message: expect.stringContaining('body.age: Invalid input: expected number') })
  expect(isFree).toHaveBeenCalledOnce()
})
