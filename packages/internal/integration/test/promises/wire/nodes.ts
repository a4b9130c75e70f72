// The nodes between which the messages were recorded. Each has a store of its own, so only the wire connects them.
import { httpChannel } from '@wow/channel-http'
import type { Observer } from '@wow/cluster-core'
import { accept, createClient, createNode, defineAggregate, defineSubscription, reject, retryLater } from '@wow/kernel'
import type { KernelOptions, Store } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { z } from 'zod'
import { SECRET, SERVICE } from './link.ts'

const TRACE = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01 vendor=1'
export const MAX_BODY_BYTES = 1024

export const account = defineAggregate({
  context: 'bank',
  name: 'account',
  revision: 2,
  initialState: () => 0,
  commands: { deposit: z.number(), echo: z.string(), close: z.undefined(), wait: z.undefined(), crash: z.undefined() },
  events: { deposited: z.number() },
  evolve: (sum, { data }) => sum + data,
  decide: {
    deposit: (sum, data) => accept([{ type: 'deposited', data }], sum + data),
    echo: (_sum, text, { meta }) => accept([], { text, meta }),
    close: (sum) => reject('not-empty', { message: 'It holds money', details: { sum } }),
    wait: () => retryLater('Not now'),
    crash: () => {
      throw new Error('A bug')
    },
  },
})

/** At the receiver, its context belongs to another node. */
export const parcel = defineAggregate({
  context: 'post',
  name: 'parcel',
  initialState: () => [] as string[],
  commands: { scan: z.string() },
  events: { scanned: z.string() },
  evolve: (places, { data }) => [...places, data],
  decide: { scan: (_places, data) => [{ type: 'scanned', data }] },
})

/** Its state is not JSON. */
export const tags = defineAggregate({
  context: 'bank',
  name: 'tags',
  initialState: () => new Set(['new']),
  commands: {},
  events: {},
  evolve: (state) => state,
  decide: {},
})

const ledger = defineSubscription({
  name: 'ledger',
  aggregate: account,
  from: 'start',
  maxAttempts: 1,
  handle: (events) => {
    if (events.some(({ id }) => id === 'stuck')) throw new Error('Parked')
  },
})

const tracking = defineSubscription({ name: 'tracking', aggregate: parcel, from: 'start', handle: () => {} })

/** A member that is only a row in the lease store. One that holds nothing stands by for parcels. */
interface Seat {
  readonly node: string
  readonly address: string
  readonly holds?: string
  readonly metadata?: Readonly<Record<string, unknown>>
}

async function storeWith(seats: Seat[]): Promise<Store> {
  const store = memoryStore()
  const terms = { service: SERVICE, ttlMs: 600_000 }
  await store.leases.open()
  await store.leases.fixPartitions(SERVICE, 1)
  for (const { node, address, holds, metadata = {} } of seats) {
    const member = { node, address, contexts: [holds ?? 'post'], leaving: false, metadata }
    await store.leases.renew({ ...terms, member, leases: [] })
    if (holds) await store.leases.acquire({ ...terms, node, context: holds, partitions: [0] })
  }
  return store
}

function shared(store: Store) {
  return {
    service: SERVICE,
    aggregates: [account, parcel, tags],
    subscriptions: [ledger, tracking],
    store,
    channel: httpChannel({ secret: SECRET }),
    maxBodyBytes: MAX_BODY_BYTES,
    renewIntervalMs: 20,
    logger: { info() {}, warn() {}, error() {} },
  }
}

const tracing: Observer = {
  begin: (stage) =>
    'command' in stage && stage.command.requestId === 'traced' ? { trace: TRACE, end() {} } : undefined,
}

async function startNode(seats: Seat[], options: Partial<KernelOptions> = {}) {
  return createNode({ ...shared(await storeWith(seats)), partitions: 1, ...options })
}

/** It owns no account, and runs none in the owner's place. */
export function startSender(address: string) {
  return startNode([{ node: 'receiver', address, holds: 'bank' }], { whenOwnerAway: 'busy', observer: tracing })
}

/** It owns the accounts. The node at `address` owns the parcels and tracks them, so it gets its signals. */
export function startReceiver(address: string) {
  // With a further type of event it has the newer code, so it is chosen over the receiver.
  const metadata = {
    aggregates: [{ context: 'post', name: 'parcel', revision: 1, types: '', events: 2 }],
    subscriptions: ['tracking'],
    sources: [{ ordered: true, kinds: [0] }],
  }
  return startNode([{ node: 'sender', address, holds: 'post', metadata }])
}

export async function startClient(seats: Seat[]) {
  return createClient(shared(await storeWith(seats)))
}
