// One process of the cluster: a bank node that takes commands over HTTP, and from the demo over IPC.
import { httpChannel } from '@wow/channel-http'
import { errorText } from '@wow/cluster-core/toolkit'
import { createNode } from '@wow/kernel'
import { account, bankApp } from 'bank'
import { discardStore, PARTITIONS, SERVICE, storeAt, type StoreLocation } from '../store.ts'
import { batched } from './batched.ts'
import type { Call, Calls, Report, Return } from './messages.ts'

const location = JSON.parse(process.argv[2]!) as StoreLocation

/** The demo was killed outright, so nobody else will clean up. */
function onOrphaned(): void {
  void discardStore(location).finally(() => process.exit(1))
}

function report(message: Report): void {
  // This fails only when the demo is gone, which `disconnect` deals with.
  process.send!(message, () => {})
}

process.on('disconnect', onOrphaned)
if (!process.connected) onOrphaned()

const node = await createNode({
  service: SERVICE,
  partitions: PARTITIONS,
  aggregates: [account],
  store: storeAt(location),
  channel: httpChannel(),
})
const url = await bankApp(node).listen({ host: '127.0.0.1', port: 0 })

const methods: Calls = {
  send: ({ id, type, amount, requestId }) => node.ref(account, id).send(type, { amount }, { requestId }),
  async read(id) {
    const { state, version } = await node.ref(account, id).read({ retry: true })
    return { balance: state.balance, version }
  },
  status: async () => node.status(),
}

const answer = batched<Return>((returns) => report({ returns, counters: node.status().counters }))
process.on('message', (calls: Call[]) => {
  for (const { seq, method, argument } of calls) {
    methods[method](argument as never).then(
      (value) => answer({ seq, value }),
      (error: unknown) => answer({ seq, error: errorText(error) }),
    )
  }
})
report({ started: { url, address: node.address } })
