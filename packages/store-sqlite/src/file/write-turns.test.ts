import { expect, test } from 'vitest'
import { WriteTurns } from './write-turns.ts'

/** Writes back to back, a millisecond each, and returns how many writes each turn had. */
function turnLengths(othersWriteInPause: (pause: number) => boolean, count: number) {
  const turns = new WriteTurns()
  const lengths: number[] = []
  let now = 0
  while (lengths.length < count) {
    let writes = 0
    for (; turns.pauseMs(now) === 0 && writes < 1000; writes++) {
      turns.locked(now, writes === 0 && othersWriteInPause(lengths.length))
      turns.released(++now)
    }
    lengths.push(writes)
    now += turns.pauseMs(now)
  }
  return lengths
}

test('turns stay short while others write in the pauses', () => {
  expect(turnLengths(() => true, 3)).toEqual([4, 4, 4])
})

test('turns grow to a bound while nobody else writes, and shrink as soon as somebody does', () => {
  expect(turnLengths((pause) => pause === 5, 6)).toEqual([8, 16, 32, 64, 64, 4])
})

test('a writer that left the lock free for long enough owes no pause', () => {
  const turns = new WriteTurns()
  turns.locked(0, true)
  turns.released(100)
  expect([turns.pauseMs(101), turns.pauseMs(103)]).toEqual([2, 0])
})
