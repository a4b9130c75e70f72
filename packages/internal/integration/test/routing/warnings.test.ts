import { expect, test, vi } from 'vitest'
import { commandIn, senderAndOwner, ChatCluster } from '../testing/chat-cluster.ts'
import type { ChatNode } from '../testing/chat-node.ts'

const logged = (node: ChatNode, kind: string) =>
  node.log.filter((line) => line.kind === kind).map(({ message }) => message)

test('nodes that are rolled under load print nothing', async () => {
  const printers = (['log', 'info', 'warn', 'error'] as const).map((method) => vi.spyOn(console, method))
  const cluster = new ChatCluster({ logger: undefined })
  const [caller, ...others] = await cluster.grow(3)
  let sent = 0
  let rolling = true
  const load = Promise.all(
    Array.from({ length: 16 }, async (_, partition) => {
      for (; rolling; sent++) await caller.api.route(commandIn(partition)).then(() => cluster.sleep(10))
    }),
  )
  for (const node of others) {
    await cluster.clock.run(node.stop())
    await cluster.grow(3)
  }
  rolling = false
  await cluster.clock.run(load)
  expect([sent > 1000, printers.flatMap(({ mock }) => mock.calls)]).toEqual([true, []])
  vi.restoreAllMocks()
})

test('an unreachable owner and the degrading that follows are one line each, with what to do', async () => {
  const { cluster, sender, owner, command } = await senderAndOwner()
  cluster.cut(owner)
  for (let count = 0; count < 49; count++) await sender.send(command)
  expect(logged(sender, 'much-degrading')).toEqual([])
  for (let count = 0; count < 500; count++) await sender.send(command)
  await cluster.advance(5000)
  expect(logged(sender, 'much-degrading')).toEqual([
    expect.stringMatching(/^50 of the last 50 .* check its advertised address/),
  ])
  expect(logged(sender, 'peer-unreachable')).toEqual([expect.stringContaining('check the address')])
  expect(sender.status().degradeReasons.unreachable).toBeGreaterThan(500)
})

test('a small share of degrading is no warning', async () => {
  const { cluster, clock, sender, owner, command, ownCommand } = await senderAndOwner()
  cluster.cut(owner)
  for (let round = 0; round < 60; round++)
    await clock.run(
      Promise.all([command, ...Array.from({ length: 20 }, () => ownCommand)].map((each) => sender.api.route(each))),
    )
  expect([sender.status().counters.degraded, logged(sender, 'much-degrading')]).toEqual([60, []])
})

test.for([
  [500, 0, 0],
  [2200, 1, 0],
  [6000, 1, 1],
] as const)('a stall of %i ms gives %i warning of it, and %i of a lost lease', async ([stallMs, stalls, losses]) => {
  const cluster = new ChatCluster()
  const [node] = await cluster.grow(1)
  const thaw = node.freeze()
  await cluster.advance(stallMs)
  thaw()
  await cluster.advance(5000)
  const advised = (count: number) => Array.from({ length: count }, () => expect.stringContaining('raise leaseTtlMs'))
  expect([logged(node, 'event-loop-stalled'), logged(node, 'lease-lost')]).toEqual([advised(stalls), advised(losses)])
})
