import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'

const PACKAGE = join(import.meta.dirname, '..')

async function errorsFor(decide: string): Promise<string[]> {
  mkdirSync(join(PACKAGE, '.turbo'), { recursive: true })
  const cwd = mkdtempSync(join(PACKAGE, '.turbo/types-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', types: ['node'], skipLibCheck: true }
  writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions }))
  writeFileSync(
    join(cwd, 'main.ts'),
    `import { accept, defineAggregate, reject } from '@wow/kernel'
    import { z } from 'zod'
    const lines = z.array(z.object({ sku: z.string(), count: z.int() }))
    const by = z.discriminatedUnion('is', [z.object({ is: z.literal('cash') }), z.object({ is: z.literal('card'), last4: z.string() })])
    export const order = defineAggregate({
      context: 'shop',
      name: 'order',
      initialState: () => ({ open: true }),
      commands: { pay: z.int(), close: z.undefined() },
      events: { paid: z.object({ amount: z.int(), lines: lines.optional(), by: by.optional() }), closed: z.undefined() },
      evolve: (state) => state,
      decide: { close: () => [{ type: 'closed' }], pay: ${decide} },
    })`,
  )
  const { stdout } = await promisify(execFile)(join(PACKAGE, 'node_modules/.bin/tsc'), { cwd }).catch((error) => error)
  return stdout.split('\n').filter(Boolean)
}

test.for([
  [`(_, amount) => [{ type: 'paid', data: { amuont: amount } }]`, "In the event 'paid', data.amount is missing"],
  [`(_, amount) => [{ type: 'paid', data: { amount: String(amount) } }]`, 'data.amount has the wrong type'],
  [
    `(_, amount) => accept([{ type: 'paid', data: { amount, lines: [{ sku: 'a' }] } }])`,
    'data.lines[].count is missing',
  ],
  [
    `{ io: async ({ open }) => (open ? [{ type: 'paid' }] : reject('closed')) }`,
    "In the event 'paid', data is missing",
  ],
  [`(_, amount) => [{ type: 'paid', data: { amount, by: { is: 'card' } } }]`, 'data.by.last4 is missing'],
  [`(_, amount) => [{ type: 'closed' }, { type: 'payed', data: { amount } }]`, "There is no event 'payed'"],
])('%s is a short error that says: %s', async ([decide, problem]) => {
  const lines = await errorsFor(decide!)
  expect(lines.length).toBeLessThanOrEqual(2)
  expect(lines.at(-1)).toContain(problem)
  expect(lines[0]).toMatch(/^main\.ts\(12,/)
})

test('a right decide is no error', async () => {
  expect(await errorsFor(`(_, amount) => [{ type: 'paid', data: { amount } }]`)).toEqual([])
})
