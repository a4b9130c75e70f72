// The metrics that are read from `status()` when they are collected, and so cost a command nothing.

import { DEGRADE_REASONS, type ClusterStatus } from '@wow/cluster-core'

/** Only a node with a kernel has the optional parts. */
export interface Status extends ClusterStatus {
  readonly cache?: { readonly aggregates: number; readonly bytes: number }
  readonly subscriptions?: readonly { readonly name: string; readonly lag: number; readonly parkedCount: number }[]
}

export interface Definition {
  readonly name: string
  readonly unit: string
  readonly description: string
  /** A total only grows, and a level goes both ways. Both add up over nodes. A view is of what all nodes share. */
  readonly kind: 'total' | 'level' | 'view'
  readonly label?: string
  /** One number, or one for each value of the label. */
  read(status: Status): number | Readonly<Record<string, number>> | undefined
}

export const SUBSCRIPTION_LABEL = 'messaging.destination.subscription.name'

export const DEFINITIONS: readonly Definition[] = [
  {
    name: 'wow.command.routed',
    unit: '{command}',
    description: 'Commands and reads that ran under a lease, were answered by a peer, or ran without a lease.',
    kind: 'total',
    label: 'wow.route',
    read: ({ counters }) => counters,
  },
  {
    name: 'wow.command.degraded',
    unit: '{command}',
    description: 'Commands and reads that did not reach an owner.',
    kind: 'total',
    label: 'wow.degrade.reason',
    read: ({ degradeReasons }) =>
      Object.fromEntries(DEGRADE_REASONS.map((reason) => [reason, degradeReasons[reason] ?? 0])),
  },
  {
    name: 'wow.command.active',
    unit: '{command}',
    description: 'Open commands of local callers, and open forwards from peers.',
    kind: 'level',
    label: 'wow.direction',
    read: ({ inFlight }) => inFlight,
  },
  {
    name: 'wow.partition.held',
    unit: '{partition}',
    description: 'Partitions that are accepted here.',
    kind: 'level',
    label: 'wow.context',
    read: ({ held }) => Object.fromEntries(Object.entries(held).map(([context, { length }]) => [context, length])),
  },
  {
    name: 'wow.member.count',
    unit: '{member}',
    description: 'Members of the cluster.',
    kind: 'view',
    read: ({ members }) => members.length,
  },
  {
    name: 'wow.peer.unreachable',
    unit: '{peer}',
    description: 'Members to which there is no connection to be had.',
    kind: 'view',
    read: ({ unreachable }) => unreachable.length,
  },
  {
    name: 'wow.peer.queue.size',
    unit: '{command}',
    description: 'Forwards that are sent or queued, to all peers together.',
    kind: 'level',
    read: ({ peerQueues }) => peerQueues.reduce((sum, { open }) => sum + open, 0),
  },
  {
    name: 'wow.cache.count',
    unit: '{aggregate}',
    description: 'Aggregates whose state is cached.',
    kind: 'level',
    read: ({ cache }) => cache?.aggregates,
  },
  {
    name: 'wow.cache.usage',
    unit: 'By',
    description: 'The estimated size of the cached states.',
    kind: 'level',
    read: ({ cache }) => cache?.bytes,
  },
  {
    name: 'wow.subscription.lag',
    unit: '{row}',
    description: 'Log rows of the held partitions that a subscription has yet to pass.',
    kind: 'level',
    label: SUBSCRIPTION_LABEL,
    read: ({ subscriptions = [] }) => Object.fromEntries(subscriptions.map(({ name, lag }) => [name, lag])),
  },
  {
    name: 'wow.subscription.parked',
    unit: '{aggregate}',
    description: 'Aggregates of the held partitions that a subscription has parked.',
    kind: 'level',
    label: SUBSCRIPTION_LABEL,
    read: ({ subscriptions = [] }) => Object.fromEntries(subscriptions.map((one) => [one.name, one.parkedCount])),
  },
]
