import { expect, test, vi } from 'vitest'
import { runLoad, type Target } from './load.ts'
import { randomCommands } from './workload.ts'

const commands = randomCommands(1)

test('a command is repeated unchanged, each time through another node, until its answer is final', async () => {
  const answers = [undefined, { status: 'unknown' }, { status: 'not-executed' }, { status: 'rejected' }]
  const calls: { node: number; command: unknown }[] = []
  const targets = [0, 1, 2].map(
    (node) => ({ call: async (_, command) => answers[calls.push({ node, command }) - 1] }) as Target,
  )
  const signal = new AbortController().signal
  const { exchanges, retries } = await runLoad({ commands, signal, targets: () => targets, onAnswered() {} })

  expect(exchanges).toMatchObject([{ command: commands[0], result: { status: 'rejected' } }])
  expect(retries).toEqual({ unanswered: 1, unknown: 1, 'not-executed': 1 })
  expect(calls.map(({ command }) => command)).toEqual(Array(4).fill(commands[0]))
  expect(calls.filter(({ node }, index) => node === calls[index - 1]?.node)).toEqual([])
})

test('a load with no node to answer it ends with its signal', async () => {
  const ending = new AbortController()
  const targets = vi.fn(() => [])
  const loading = runLoad({ commands, signal: ending.signal, targets, onAnswered() {} })
  await expect.poll(() => targets.mock.calls.length).toBeGreaterThan(1)
  ending.abort(new Error('Out of time'))
  await expect(loading).rejects.toThrow('Out of time')
})
