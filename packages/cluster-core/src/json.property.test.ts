import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { copyJson, JsonError } from './json.ts'

const RUNS = { seed: 1, numRuns: 300 }
const ROOMY = { maxBytes: 1e6, maxDepth: 64 }
// The values whose JSON is longest and shortest for their size in memory.
const extreme = fc.constantFrom<unknown>('\0'.repeat(50), '\ud800', '😀', -0, -1.2345678901234567e-6, 0, '')
const item = fc.oneof(extreme, fc.jsonValue({ maxDepth: 3 }))
const key = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('__proto__'))
const value = fc.oneof(item, fc.array(extreme), fc.dictionary(key, fc.option(item, { nil: undefined })))

function depthOf(json: unknown): number {
  return typeof json === 'object' && json !== null ? 1 + Math.max(0, ...Object.values(json).map(depthOf)) : 0
}

it('copies as a trip through JSON does, right up to each limit and no further', async () => {
  const property = fc.property(value, (given) => {
    const text = JSON.stringify(given)
    const limits = { maxBytes: Buffer.byteLength(text), maxDepth: depthOf(given) }
    const copy = copyJson(given, 'body', limits).value
    expect(copy).toEqual(JSON.parse(text))
    expect(JSON.stringify(copy)).toBe(text)
    expect(() => copyJson(given, 'body', { ...limits, maxBytes: limits.maxBytes - 1 })).toThrow('larger than')
    if (limits.maxDepth === 0) return
    expect(copy).not.toBe(given)
    expect(() => copyJson(given, 'body', { ...limits, maxDepth: limits.maxDepth - 1 })).toThrow('deeper than')
  })
  await fc.assert(property, RUNS)
})

it('refuses what JSON would change, at any depth, and names its path', async () => {
  const lossy = fc.constantFrom<unknown>(NaN, Infinity, 1n, Symbol('s'), new Date(0), new Map(), () => 1)
  const property = fc.property(lossy, fc.array(fc.constantFrom('[1]', '.item')), (bad, steps) => {
    const given = steps.reduceRight<unknown>((inner, step) => (step === '[1]' ? [0, inner] : { item: inner }), bad)
    expect(() => copyJson(given, 'body', ROOMY)).toThrow(JsonError)
    expect(() => copyJson(given, 'body', ROOMY)).toThrow(`body${steps.join('')} is `)
  })
  await fc.assert(property, { ...RUNS, numRuns: 100 })
})
