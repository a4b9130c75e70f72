import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { fingerprintOf } from './fingerprint.ts'

const RUNS = { seed: 1, numRuns: 200 }
const overWire = (value: unknown): unknown => JSON.parse(JSON.stringify(value))
const odd = fc.constantFrom(
  '',
  '1',
  '"',
  '\\',
  ',',
  ':',
  '\0',
  '\ud800',
  '\udc00',
  '\uFFFD',
  'é',
  'e\u0301',
  '__proto__',
)
const text = fc.array(odd, { maxLength: 2 }).map((pieces) => pieces.join(''))
const body = fc.jsonValue({ maxDepth: 3 }).map(overWire)

function reordered(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(reordered)
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, item]) => [key, reordered(item)])
      .toReversed(),
  )
}

test('the order of keys does not count at any depth', async () => {
  const property = fc.property(fc.array(fc.dictionary(text, body, { maxKeys: 4 }), { maxLength: 3 }), (value) => {
    expect(fingerprintOf(value)).toMatch(/^[\w-]{22}$/)
    expect(fingerprintOf(reordered(value))).toBe(fingerprintOf(value))
  })
  await fc.assert(property, RUNS)
})

test('two bodies share a fingerprint only if they are equal, however alike they look', async () => {
  const part = fc.oneof(text, text, fc.nat(11), body)
  const property = fc.property(part, part, text, (a, b, key) => {
    const scalars = [a, b, JSON.stringify(a), `${key}\ud800`, `${key}\uFFFD`, `${key}é`, `${key}e\u0301`]
    const lists = [[a, b], [b, a], [[a], b], [[a, b]], [a], [a, null]]
    const records = [{ 0: a }, { [key]: a }, { [key]: b }, { x: 1, y: a }, { 'x":1,"y': a }, { 'x:1,y': a }]
    const bodies = [undefined, ...scalars, ...lists, ...records]
    const fingerprints = bodies.map(fingerprintOf)
    expect(fingerprints.map((fingerprint) => bodies[fingerprints.indexOf(fingerprint)])).toEqual(bodies)
  })
  await fc.assert(property, RUNS)
})
