import { defineAggregate } from '@wow/kernel'
import { testCluster } from '@wow/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { oneNode } from './testing/bank.ts'
import { failBeforeCommit, hang } from './testing/flaky-log.ts'

test('a query that hangs after its lane has gone leaves no timer behind a stop', async () => {
  const { bank, node, alice, log } = await oneNode()
  log.inject('load', failBeforeCommit)
  log.inject('find', hang)
  expect(await bank.run(alice.send('charge', { amount: 1 }))).toMatchObject({ code: 'STORE_UNAVAILABLE' })
  await bank.run(node.stop())
  await bank.clock.advance(0)
  expect(bank.clock.pendingTimers).toBe(0)
})

const place = { context: 'home', name: 'jar', initialState: () => 0, events: {}, evolve: () => 0 }
const body = z.object({ note: z.string().optional() })
const oldJar = defineAggregate({ ...place, commands: { put: body }, decide: { put: () => [] } })
const newJar = defineAggregate({
  ...place,
  revision: 2,
  upcasters: [
    { from: 1, commands: { put: { to: 'add', schema: body, convert: ({ note }: { note?: string }) => ({ note }) } } },
  ],
  commands: { add: body },
  decide: { add: () => [] },
})

async function oneNodeWith(jar: typeof oldJar | typeof newJar) {
  const cluster = await testCluster({ aggregates: [jar], nodes: 1, leaseTtlMs: 120_000, renewIntervalMs: 60_000 })
  onTestFinished(() => cluster.stop())
  return cluster
}

test("an old caller's repeat is a duplicate, also if its upcaster leaves a field undefined", async () => {
  const cluster = await oneNodeWith(newJar)
  const old = await cluster.run(cluster.connect({ aggregates: [oldJar] }))
  await cluster.run(cluster.nodes[0]!.ref(newJar, 'al').send('add', {}, { requestId: 'once' }))
  const repeat = await cluster.run(old.ref(oldJar, 'al').send('put', {}, { requestId: 'once' }))
  expect(repeat).toMatchObject({ code: 'OK', duplicate: true })
})

test('a caller that cannot read the members does not claim that all of them are outdated', async () => {
  const cluster = await oneNodeWith(oldJar)
  const client = await cluster.run(cluster.connect({ aggregates: [newJar] }))
  const add = () => cluster.run(client.ref(newJar, 'al').send('add', {}))
  expect(await add()).toMatchObject({ code: 'OUTDATED' })
  client.breakStore({ kind: 'refuse', part: 'leases' })
  await cluster.run(cluster.join({ aggregates: [newJar] }))
  expect(await add()).toMatchObject({ code: 'OWNER_AWAY' })
})
