import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { HEAD_BYTES } from './bounded-bytes.ts'
import { LineSplitter } from './line-splitter.ts'

const piece = fc.constantFrom('\n', '\n', '\r\n', ' ', '\t', '\r', 'a', '{', 'é', '€', '😀', '\u2028', 'x'.repeat(40))
const text = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''))
const chunkSizes = fc.array(fc.oneof(fc.nat(3), fc.nat(100)), { maxLength: 60, size: 'max' })

it('finds the same lines however the bytes are cut, and marks exactly those over the limit', async () => {
  const property = fc.property(text, chunkSizes, fc.nat(), fc.nat(2), (sent, sizes, nearLine, slack) => {
    const lines = sent.split('\n')
    const limit = Math.max(1, Buffer.byteLength(lines[nearLine % lines.length]!) + slack - 1)
    // At least this much of a long line has arrived when it passes the limit.
    const headOf = (bytes: Buffer) => bytes.toString('hex', 0, Math.min(limit + 1, HEAD_BYTES))
    const expected = lines.flatMap((line): object[] => {
      if (Buffer.byteLength(line) > limit) return [{ head: headOf(Buffer.from(line)) }]
      return /^[ \t\r]*$/.test(line) ? [] : [{ line }]
    })
    const found: object[] = []
    const splitter = new LineSplitter(limit, {
      line: (bytes) => found.push({ line: bytes.toString() }),
      longLine(head) {
        expect(head.length).toBeLessThanOrEqual(HEAD_BYTES)
        found.push({ head: headOf(head) })
      },
    })
    let rest = Buffer.from(sent)
    let isMidLine = false
    for (const size of [...sizes, rest.length]) {
      const chunk = rest.subarray(0, size)
      rest = rest.subarray(size)
      if (chunk.length > 0) isMidLine = chunk.at(-1) !== 0x0a
      expect(splitter.push(chunk)).toBe(chunk.includes('\n'))
      expect(splitter.isMidLine).toBe(isMidLine)
    }
    splitter.endLine()
    expect(found).toEqual(expected)
  })
  await fc.assert(property, { seed: 1, numRuns: 200 })
})
