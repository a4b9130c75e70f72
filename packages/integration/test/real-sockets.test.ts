import { httpChannel, type HttpChannelOptions } from '@wow/channel-http'
import { joinCluster, type ClusterOptions } from '@wow/cluster-core'
import { memoryStore } from '@wow/store-memory'
import { expect, onTestFinished, test } from 'vitest'

async function join(
  options: Partial<ClusterOptions> & Pick<ClusterOptions, 'leases'>,
  channel: HttpChannelOptions = {},
) {
  const logged: string[] = []
  const log = (_fields: object, message: string) => void logged.push(message)
  const cluster = await joinCluster({
    service: 'chat',
    contexts: ['rooms'],
    channel: httpChannel(channel),
    whenOwnerAway: 'run-here',
    execute: () => ({ status: 'committed' }),
    renewIntervalMs: 100,
    logger: { info() {}, warn: log, error: log },
    ...options,
  })
  onTestFinished(() => cluster.stop())
  const post = (id: string) => cluster.route({ context: 'rooms', aggregate: 'room', id, type: 'post' })
  return { cluster, logged, post }
}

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
  expect(logged).toEqual(['execute returned undefined, not an outcome'])
})
