import { expect, test } from 'vitest'
import { z } from 'zod'
import { expose } from '../index.ts'
import { openShop, order } from '../testing/shop.ts'

const withoutJsonSchema = { '~standard': { version: 1, vendor: 'own', validate: (value: unknown) => ({ value }) } }

test.for<[RegExp, unknown, object]>([
  [/cannot express the schema of the command "place" of order: Date/, z.object({ at: z.date() }), {}],
  [/the command "place" of order: Date/, z.date().optional(), {}],
  [/the command "place" of order: Undefined/, z.union([z.undefined(), z.string()]), {}],
  [/the command "place" of order does not implement Standard JSON Schema/, withoutJsonSchema, {}],
  [/the view of order: Map/, z.string(), { view: () => 1, viewSchema: z.map(z.string(), z.int()) }],
  [/the value of the command "place" of order: BigInt/, z.string(), { valueSchemas: { place: z.bigint() } }],
])('start-up fails with %s', async ([problem, place, options]) => {
  const aggregates = [
    expose({ ...order, commands: { place: place as z.ZodType } }, { commands: ['place'], ...options }),
  ]
  await expect(openShop({ aggregates })).rejects.toThrow(problem)
})
