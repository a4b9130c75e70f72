import { expect, test } from 'vitest'
import { BoundedBytes } from './bounded-bytes.ts'
import { LineSplitter } from './line-splitter.ts'
import { WriteCoalescer } from './write-coalescer.ts'

function split(text: string, chunkBytes: number, maxBytes: number) {
  const lines: string[] = []
  const splitter = new LineSplitter(maxBytes, {
    line: (bytes) => lines.push(bytes.toString()),
    longLine: (head) => lines.push(`long ${head}`),
  })
  const bytes = Buffer.from(text)
  for (let at = 0; at < bytes.length; at += chunkBytes) splitter.push(bytes.subarray(at, at + chunkBytes))
  splitter.endLine()
  return lines
}

test.each([1, 2, 3, 7, 1000])('lines are the same in chunks of %i bytes', (chunkBytes) => {
  const [fits, long] = ['é'.repeat(50), 'x'.repeat(101)]
  expect(split(`a😀\n\n \r\nb\r\n${fits}\n${long}\nlast`, chunkBytes, 100)).toEqual([
    'a😀',
    'b\r',
    fits,
    `long ${'x'.repeat(64)}`,
    'last',
  ])
})

test('a small chunk does not keep the large read that it came from', () => {
  const read = Buffer.alloc(65_536, 'x')
  const body = new BoundedBytes(1000)
  body.add(read.subarray(0, 3))
  const kept = body.take()
  expect([kept.toString(), kept.buffer === read.buffer]).toEqual(['xxx', false])
})

test('lines are written 32 at a time, and the rest when the tick ends', async () => {
  const writes: string[] = []
  const writer = new WriteCoalescer((text) => writes.push(text))
  for (let line = 0; line < 35; line++) writer.add('x')
  expect(writes).toEqual(['x\n'.repeat(32)])
  await new Promise((resolve) => process.nextTick(resolve))
  expect(writes).toEqual(['x\n'.repeat(32), 'x\n'.repeat(3)])
})

test('a long line is written at once', () => {
  const writes: string[] = []
  new WriteCoalescer((text) => writes.push(text)).add('x'.repeat(100_000))
  expect(writes).toHaveLength(1)
})
