// A node that serves its API and a page which follows one order. It tells its parent its port, and whether it owns the order.
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { httpChannel } from '@wow/channel-http'
import { partitionOf } from '@wow/cluster-core'
import { expose, httpApi } from '@wow/http-api'
import { createNode, defineAggregate } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { z } from 'zod'

const PARTITIONS = 6
const PAGE = `<!doctype html><ol></ol><script>
  new EventSource('/api/order/1/watch').onmessage = ({ data }) =>
    document.querySelector('ol').append(Object.assign(document.createElement('li'), { textContent: JSON.parse(data).status }))
</script>`

const order = defineAggregate({
  context: 'shop',
  name: 'order',
  initialState: () => ({ status: 'new' }),
  commands: { move: z.string(), cancel: z.undefined() },
  events: { moved: z.string() },
  evolve: (_state, { data }) => ({ status: data }),
  decide: { move: (_state, data) => [{ type: 'moved', data }], cancel: () => [{ type: 'moved', data: 'cancelled' }] },
})

const store = sqliteStore(process.argv[2]!)
const logger = { info() {}, warn() {}, error() {} }
const node = await createNode({
  service: 'shop',
  aggregates: [order],
  partitions: PARTITIONS,
  store,
  channel: httpChannel(),
  logger,
})
const api = httpApi(node, {
  aggregates: [expose(order, { commands: ['move', 'cancel'], view: (state) => state })],
  authorize: ({ request }) => request.headers.get('cookie') === 'user=ann' && { user: 'ann' },
})
const server = createServer((request, response) => {
  if (request.url!.startsWith('/api/')) return api.listener(request, response)
  response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'user=ann' }).end(PAGE)
})
server.listen(0, '127.0.0.1', () => {
  const partition = partitionOf({ context: 'shop', aggregate: 'order', id: '1' }, PARTITIONS)
  setInterval(() => {
    const { settled, members, held } = node.status()
    const isOwner = held.shop!.includes(partition)
    process.send!({ port: (server.address() as AddressInfo).port, nodes: settled ? members.length : 0, isOwner })
  }, 50)
})
process.on('disconnect', () => process.exit())
