import { expect, test } from 'vitest'
import { SentCommands } from './sent-commands.ts'

test('a long run keeps at most 100,000 of its commands, among them the first and the latest', () => {
  const sent = new SentCommands()
  const commands = Array.from({ length: 250_000 }, (_, index) => `close ${index}`)
  for (const command of commands) sent.add(command)
  expect(commands.filter((command) => sent.has(command))).toHaveLength(100_000)
  const ends = [commands[0]!, commands.at(-1)!]
  expect(ends.map((command) => sent.has(command))).toEqual([true, true])
  for (const command of ends) sent.delete(command)
  expect(ends.map((command) => sent.has(command))).toEqual([false, false])
})

test('the last 25,000 commands are kept, wherever a run stops', () => {
  const sent = new SentCommands()
  const forgotten: number[] = []
  for (let index = 0; index < 200_000; index++) {
    sent.add(`close ${index}`)
    if (!sent.has(`close ${Math.max(index - 25_000, 0)}`)) forgotten.push(index)
  }
  expect(forgotten).toEqual([])
})
