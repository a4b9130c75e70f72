import { runInNewContext } from 'node:vm'
import { describe, expect, it } from 'vitest'
import { copyJson, JsonError } from './json.ts'

const copy = (value: unknown, maxBytes = 10_000, maxDepth = 4) => copyJson(value, 'body', { maxBytes, maxDepth }).value

describe('copyJson', () => {
  it.each<[string, unknown]>([
    ['scalars', [null, true, false, 0, -0, 1.5e300, '']],
    ['any string', ['\0', '\ud800', '\u2028', '🙂']],
    ['an undefined property', { kept: 1, absent: undefined }],
    ['an object without a prototype', Object.assign(Object.create(null), { a: 1 })],
    ['an object from another realm', runInNewContext('({ a: [{}] })')],
  ])('gives what a trip through JSON would for %s', (_name, value) => {
    expect(copy(value)).toStrictEqual(JSON.parse(JSON.stringify(value)))
  })

  it('keeps a key named __proto__ as a key', () => {
    const copied = copy(JSON.parse('{"__proto__":{"admin":true}}'))
    expect(JSON.stringify(copied)).toBe('{"__proto__":{"admin":true}}')
    expect(Object.getPrototypeOf(copied)).toBe(Object.prototype)
  })

  it('shares nothing with the original', () => {
    const original = { items: [{ n: 1 }] }
    const copied = copy(original)
    original.items[0]!.n = 2
    expect(copied).toEqual({ items: [{ n: 1 }] })
  })

  it.each<[string, unknown]>([
    ['an instance of Date', new Date(0)],
    ['an instance of Map', new Map()],
    ['an instance of Uint8Array', new Uint8Array(1)],
    ['a bigint', 1n],
    ['NaN', NaN],
    ['Infinity', Infinity],
    ['undefined', undefined],
    ['a function', () => {}],
    ['a symbol', Symbol()],
  ])('names the path of %s', (what, value) => {
    const error = new JsonError(`body.items["unit price"][1] is ${what}, which JSON cannot keep`)
    expect(() => copy({ items: { 'unit price': [0, value] } })).toThrow(error)
  })

  it('allows exactly the given depth', () => {
    expect(copy([{ a: [[]] }])).toEqual([{ a: [[]] }])
    expect(() => copy([{ a: [[[]]] }])).toThrow('nested deeper than 4 levels')
  })

  it.each<[string, unknown]>([
    ['plain text', 'x'.repeat(100)],
    ['escapes', '\u0001'.repeat(100)],
    ['wide characters', '世🙂'.repeat(100)],
    ['short numbers', Array(100).fill(0)],
    ['long numbers', Array(100).fill(-0.0000012345678901234567)],
    ['one digit', 7],
    ['escaped keys', { ['\u0001'.repeat(100)]: {} }],
  ])('holds %s to the limit to the byte', (_name, value) => {
    const bytes = Buffer.byteLength(JSON.stringify(value))
    expect(copy(value, bytes)).toEqual(value)
    expect(() => copy(value, bytes - 1)).toThrow(`larger than the limit of ${bytes - 1} bytes`)
  })

  it('stops reading a flat array as soon as it is past the limit', () => {
    let reads = 0
    const items = new Proxy(Array(100_000).fill('x'), { get: (target, key) => (reads++, Reflect.get(target, key)) })
    expect(() => copy(items, 100)).toThrow('larger than the limit')
    expect(reads).toBeLessThan(500)
  })
})
