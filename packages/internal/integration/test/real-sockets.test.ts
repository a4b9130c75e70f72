import { partitionOf } from '@wow/cluster-core'
import { memoryStore } from '@wow/store-memory'
import { expect, test } from 'vitest'
import { join } from './testing/socket-node.ts'

test('nodes that do not share a secret say so in the status and the log, without the secret', async () => {
  const { leases } = memoryStore()
  const first = await join({ leases }, { secret: 'first-secret-0123456789' })
  const second = await join({ leases }, { secret: 'second-secret-0123456789' })
  await expect.poll(() => first.cluster.status().settled && second.cluster.status().held.rooms!.length).toBe(128)
  await Promise.all(Array.from({ length: 20 }, (_, index) => first.post(`room-${index}`)))
  expect(first.cluster.status().problems).toEqual([expect.stringContaining('do not share a secret')])
  expect(first.logged).toEqual(first.cluster.status().problems)
  expect(first.logged.join()).not.toContain('0123456789')
})

test('a node with another secret than its peers leaves its partitions to them', async () => {
  const options = { leases: memoryStore().leases, leaseTtlMs: 2000 }
  const start = async (secret: string) => (await join(options, { secret })).cluster
  const nodes = [await start('right'), await start('right'), await start('wrong')]
  const shares = () => nodes.map((node) => node.status().held.rooms!.length)
  await expect.poll(() => nodes[2]!.status().problems.join()).toContain('leaves its partitions to them')
  await expect.poll(shares).toEqual([128, 128, 0])
})

test('an execute that returns no outcome is FAILED, and logged', async () => {
  const { post, logged } = await join({ leases: memoryStore().leases, execute: (() => {}) as never })
  expect(await post('lobby')).toMatchObject({ status: 'failed' })
  expect(logged).toEqual([expect.stringContaining('execute returned undefined, not an outcome')])
})

test('a large body crosses the wire whole, up to the lower maxBodyBytes of its owner', async () => {
  const { leases } = memoryStore()
  const sender = await join({ leases, maxBodyBytes: 4000 })
  const owner = await join({
    leases,
    maxBodyBytes: 3000,
    execute: ({ body }) => ({ status: 'committed', value: body }),
  })
  await expect.poll(() => sender.cluster.status().settled && owner.cluster.status().held.rooms!.length).toBe(128)
  const key = Array.from({ length: 100 }, (_, index) => ({ context: 'rooms', aggregate: 'room', id: `${index}` })).find(
    (room) => owner.cluster.status().held.rooms!.includes(partitionOf(room, 256)),
  )!
  const post = (body: string) => sender.cluster.route({ ...key, type: 'post', body })
  for (const body of ['x'.repeat(2998), '€'.repeat(999), '"\n'.repeat(300)])
    expect(await post(body)).toMatchObject({ status: 'committed', value: body })
  for (const body of ['x'.repeat(2999), '€'.repeat(1000)])
    expect(await post(body)).toMatchObject({ code: 'INVALID', message: 'body is larger than the limit of 3000 bytes' })
})
