import assert from 'node:assert/strict'
import { httpChannel } from '@wow/channel-http'
import { joinCluster } from '@wow/cluster-core'
import { sqliteStore } from '@wow/store-sqlite'
import { withTwoNodes } from './two-nodes.ts'

await withTwoNodes(
  () =>
    joinCluster({
      service: 'chat',
      contexts: ['rooms'],
      leases: sqliteStore(process.env.DATABASE!).leases,
      channel: httpChannel(),
      renewIntervalMs: 100,
      whenOwnerAway: 'busy',
      execute: (_command, { node }) => ({ status: 'committed', value: node }),
    }),
  async (first, second, id) => {
    const command = { context: 'rooms', aggregate: 'room', id, type: 'post' }
    const [one, other] = [await first.route(command), await second.route(command)]
    assert(one.status === 'committed' && other.status === 'committed')
    assert.equal(one.value, other.value, 'Both commands run on the same node')
  },
)
