import { expect, test } from 'vitest'
import { followed, one } from '../subscriptions/testing/follower.ts'
import { Bank, collect, type BankNode } from './testing/bank.ts'

// On a store in this process none of these waits for I/O, and leases are renewed only if timers get their turn.
test.for<[string, (node: BankNode) => Promise<unknown>]>([
  ['sends of an unknown type', (node) => node.account('alice').send('typo' as 'deposit', one)],
  ['sends with a bad option', (node) => node.account('alice').send('deposit', one, { requestId: 'wow:1' })],
  ['histories', (node) => collect(node.account('alice').history())],
  ['lists of ids', (node) => collect(node.ids(node.aggregates[0]!))],
  ['outcomes', (node) => node.account('alice').outcome('opening')],
  ["a subscription's status", (node) => node.subscription('follower').status()],
])('a loop over %s lets the event loop turn', async ([, call]) => {
  const { bank, node } = await followed()
  let hasTurned = false
  const loop = async () => {
    bank.clock.defer(() => (hasTurned = true))
    for (let calls = 0; calls < 5000 && !hasTurned; calls++) await call(node)
    return hasTurned
  }
  expect(await bank.run(loop())).toBe(true)
})

test('a loop of invalid reads lets the event loop turn', async () => {
  const bank = new Bank()
  const alice = (await bank.start()).account('alice')
  let hasTurned = false
  bank.clock.defer(() => (hasTurned = true))
  const readUntilTurn = async () => {
    for (let reads = 0; reads < 100_000 && !hasTurned; reads++) await alice.read({ version: -1 }).catch(() => {})
    return hasTurned
  }
  expect(await bank.run(readUntilTurn())).toBe(true)
})
