import { forwardProblem, parseReply } from '@wow/cluster-core/toolkit'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { leadingSeq, parseJson } from '../framing/json-bytes.ts'
import { encodeReply, readForward } from './forwards.ts'

const RUNS = { seed: 1, numRuns: 200 }
const NOT_JSON = expect.any(SyntaxError)
const NOT_A_FORWARD = expect.stringMatching(/^Not a forward: ./)
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\n', '\uFFFD', '\ud800', '"\\'))
const command = fc.record({ context: text, aggregate: text, id: text, type: text, requestId: text, body: text })
const forward = fc.record({ seq: fc.maxSafeInteger(), timeoutMs: fc.nat(), command })
const encode = (value: unknown) => Buffer.from(JSON.stringify(value))
const damaged = fc.tuple(forward, fc.nat(), fc.nat(255)).map(([value, place, byte]) => {
  const bytes = encode(value)
  bytes[place % bytes.length] = byte
  return bytes
})
const anyBytes = fc.oneof(
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  fc.jsonValue().map(encode),
  damaged,
)

function strictlyParsed(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes))
  } catch {
    return undefined
  }
}

it('reads any bytes as a strict decoder does, or says why not', async () => {
  const property = fc.property(anyBytes, (bytes) => {
    const value = strictlyParsed(bytes)
    expect(parseJson(bytes)).toEqual(value === undefined ? NOT_JSON : value)
    const isForward = forwardProblem(value) === undefined
    expect(readForward(bytes)).toEqual(isForward ? value : NOT_A_FORWARD)
  })
  await fc.assert(property, { ...RUNS, numRuns: 500 })
})

it('reads a whole forward as it was written, and refuses one that is cut short', async () => {
  const property = fc.property(forward, fc.nat(), (sent, cut) => {
    const bytes = encode(sent)
    expect(readForward(bytes)).toEqual(sent)
    expect(readForward(bytes.subarray(0, cut % bytes.length))).toMatch(/^Not a forward: it is not valid/)
  })
  await fc.assert(property, RUNS)
})

it('writes a reply on one line, from which its seq and its outcome come back', async () => {
  const result = fc.record({ status: fc.constant('committed'), code: text, requestId: text })
  const reply = fc.oneof(fc.record({ refused: text }), fc.record({ result }))
  const property = fc.property(fc.option(fc.maxSafeInteger(), { nil: undefined }), reply, (seq, sent) => {
    const bytes = Buffer.from(encodeReply(seq, parseReply(sent)!))
    expect(bytes.includes('\n')).toBe(false)
    expect(leadingSeq(bytes)).toBe(seq)
    expect(parseReply(parseJson(bytes))).toEqual(sent)
  })
  await fc.assert(property, RUNS)
})
