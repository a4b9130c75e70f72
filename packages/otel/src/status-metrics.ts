// The metrics that are read from `status()` when they are collected, and so cost a command nothing.

import { DEGRADE_REASONS, type ClusterStatus } from '@wow/cluster-core'

/** Only a node with a kernel has the optional parts. */
export interface Status extends ClusterStatus {
  readonly cache?: { readonly aggregates: number; readonly bytes: number }
  readonly subscriptions?: readonly {
    readonly name: string
    readonly lag: number
    readonly ageMs: number
    readonly parkedCount: number
  }[]
  readonly timers?: { readonly overdue: number; readonly lateMs: number; readonly failing: number }
}

export interface Definition {
  readonly name: string
  readonly unit: string
  readonly description: string
  /**
   * Counters and up-down counters are summed over nodes. Of a gauge, the highest value is taken.
   */
  readonly kind: 'Counter' | 'UpDownCounter' | 'Gauge'
  readonly label?: string
  /** Default: the values are integers. */
  readonly isFractional?: boolean
  /** One number, or one for each value of the label. */
  read(status: Status): number | Readonly<Record<string, number>> | undefined
}

export const SUBSCRIPTION_LABEL = 'messaging.destination.subscription.name'

export const DEFINITIONS: readonly Definition[] = [
  {
    name: 'wow.command.routed',
    unit: '{command}',
    description: 'Commands and reads that ran under a lease, were answered by a peer, or ran without a lease.',
    kind: 'Counter',
    label: 'wow.route',
    read: ({ counters }) => counters,
  },
  {
    name: 'wow.command.degraded',
    unit: '{command}',
    description: 'Commands and reads that did not reach an owner.',
    kind: 'Counter',
    label: 'wow.degrade.reason',
    read: ({ degradeReasons }) =>
      Object.fromEntries(DEGRADE_REASONS.map((reason) => [reason, degradeReasons[reason] ?? 0])),
  },
  {
    name: 'wow.command.active',
    unit: '{command}',
    description: 'Open commands of local callers, and open forwards from peers.',
    kind: 'UpDownCounter',
    label: 'wow.direction',
    read: ({ inFlight }) => inFlight,
  },
  {
    name: 'wow.partition.held',
    unit: '{partition}',
    description: 'Partitions that this node holds and accepts commands for.',
    kind: 'UpDownCounter',
    label: 'wow.context',
    read: ({ held }) => Object.fromEntries(Object.entries(held).map(([context, { length }]) => [context, length])),
  },
  {
    name: 'wow.member.count',
    unit: '{member}',
    description: 'Members of the cluster.',
    kind: 'Gauge',
    read: ({ members }) => members.length,
  },
  {
    name: 'wow.peer.unreachable',
    unit: '{peer}',
    description: 'Members that this node cannot connect to.',
    kind: 'Gauge',
    read: ({ unreachable }) => unreachable.length,
  },
  {
    name: 'wow.peer.queue.size',
    unit: '{command}',
    description: 'Forwards that are sent or queued, to all peers together.',
    kind: 'UpDownCounter',
    read: ({ peerQueues }) => peerQueues.reduce((sum, { open }) => sum + open, 0),
  },
  {
    name: 'wow.cache.count',
    unit: '{aggregate}',
    description: 'Aggregates whose state is cached.',
    kind: 'UpDownCounter',
    read: ({ cache }) => cache?.aggregates,
  },
  {
    name: 'wow.cache.usage',
    unit: 'By',
    description: 'The estimated size of the cached states.',
    kind: 'UpDownCounter',
    read: ({ cache }) => cache?.bytes,
  },
  {
    name: 'wow.subscription.lag',
    unit: '{row}',
    description:
      'Logged commands that a subscription has not handled yet, with those of parked and failing aggregates.',
    kind: 'UpDownCounter',
    label: SUBSCRIPTION_LABEL,
    read: ({ subscriptions = [] }) => Object.fromEntries(subscriptions.map(({ name, lag }) => [name, lag])),
  },
  {
    name: 'wow.subscription.age',
    unit: 's',
    description: 'The age of the oldest logged command that a subscription has not handled yet, or 0.',
    kind: 'Gauge',
    label: SUBSCRIPTION_LABEL,
    isFractional: true,
    read: ({ subscriptions = [] }) => Object.fromEntries(subscriptions.map(({ name, ageMs }) => [name, ageMs / 1000])),
  },
  {
    name: 'wow.subscription.parked',
    unit: '{aggregate}',
    description: 'Aggregates that a subscription has parked.',
    kind: 'UpDownCounter',
    label: SUBSCRIPTION_LABEL,
    read: ({ subscriptions = [] }) =>
      Object.fromEntries(subscriptions.map(({ name, parkedCount }) => [name, parkedCount])),
  },
  {
    name: 'wow.timer.overdue',
    unit: '{timer}',
    description: 'Timers that are more than a second late, the failing ones included.',
    kind: 'UpDownCounter',
    read: ({ timers }) => timers?.overdue,
  },
  {
    name: 'wow.timer.age',
    unit: 's',
    description: 'How late the oldest overdue timer is, or 0.',
    kind: 'Gauge',
    isFractional: true,
    read: ({ timers }) => timers && timers.lateMs / 1000,
  },
  {
    name: 'wow.timer.failing',
    unit: '{timer}',
    description: 'Timers whose command was tried and not logged.',
    kind: 'UpDownCounter',
    read: ({ timers }) => timers?.failing,
  },
]
