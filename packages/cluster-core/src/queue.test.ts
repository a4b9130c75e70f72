import { describe, expect, it } from 'vitest'
import { Queue, type QueueEntry } from './queue.ts'
import { seededIntegers } from './testing/seeded.ts'

describe('Queue', () => {
  it.each([1, 2, 3])('behaves as an array does, also when an entry is removed twice (seed %i)', (seed) => {
    const below = seededIntegers(seed)
    const queue = new Queue<number>()
    const entries: QueueEntry<number>[] = []
    let model: number[] = []
    const shifted: [unknown[], unknown[]] = [[], []]
    for (let value = 0; value < 2000; value++) {
      const choice = below(5)
      const entry = entries.at(-1 - below(8))
      if (choice < 2) {
        const verb = choice === 0 ? 'push' : 'unshift'
        entries.push(queue[verb](value))
        model[verb](value)
      } else if (choice === 2) {
        shifted[0].push(queue.shift())
        shifted[1].push(model.shift())
      } else if (entry) {
        queue.remove(entry)
        model = model.filter((other) => other !== entry.value)
      }
      expect([queue.size, queue.peek()]).toEqual([model.length, model[0]])
    }
    expect(shifted[0]).toEqual(shifted[1])
    expect(model.map(() => queue.shift())).toEqual(model)
  })
})
