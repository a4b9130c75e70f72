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

test('an execute that returns no outcome is FAILED, and logged', async () => {
  const { post, logged } = await join({ leases: memoryStore().leases, execute: (() => {}) as never })
  expect(await post('lobby')).toMatchObject({ status: 'failed' })
  expect(logged).toEqual([expect.stringContaining('execute returned undefined, not an outcome')])
})
