// The options that the kernel adds to those of every node, with their defaults.
import type { LeaseStore, NodeOptions, SenderOptions, WhenOwnerAway } from '@wow/cluster-core'
import {
  checkRenewal,
  countOption,
  durationOption,
  leaseStoreOption,
  nodeOptionsShape,
  portOption,
  quote,
  senderOptionsShape,
  whenOwnerAwayOption,
} from '@wow/cluster-core/toolkit'
import { z } from 'zod'
import { aggregateOption, type SomeAggregate } from './aggregate.ts'
import type { CheckpointStore } from './checkpoint-store.ts'
import type { EventLog, LogScanner } from './event-log.ts'
import { isOn, subscriptionOption, type Subscription } from './subscriptions/subscription.ts'

const MIB = 1024 * 1024

export interface Store {
  readonly leases: LeaseStore
  readonly log: EventLog
}

export interface ClientOptions extends SenderOptions {
  readonly aggregates: readonly SomeAggregate[]
  /** Give every node the same ones: each works for the partitions that it holds. A client only waits. Default: none. */
  readonly subscriptions?: readonly Subscription[] | undefined
  readonly store: Store
  /** A commit takes no more commands, and a load no more rows, once it is this large. Look-ups aim at it. Default: 4 MiB. */
  readonly maxBatchBytes?: number | undefined
  /** How long one call to the log may take, and how long a query may wait for its turn. Default: 5,000. */
  readonly storeTimeoutMs?: number | undefined
}

export interface KernelOptions extends ClientOptions, NodeOptions {
  /** Default: `run-here`, which the log's checks make safe. */
  readonly whenOwnerAway?: WhenOwnerAway | undefined
  /** Kinds in the log, as `context.name`, that no member need define, such as retired ones. Default: none. */
  readonly ignoredAggregates?: readonly string[] | undefined
  /** Open commands of one aggregate. Past it: BUSY. Default: 1,024. */
  readonly laneCapacity?: number | undefined
  /** Default: 50,000. */
  readonly maxCachedAggregates?: number | undefined
  /** The estimated memory of all cached states. Default: 64 MiB. */
  readonly maxCacheBytes?: number | undefined
}

const batchingSchema = z.object({ inFlight: countOption, maxRows: countOption })

const checkpointsOption = portOption<CheckpointStore>('a checkpoint store', [
  'register',
  'read',
  'commit',
  'resume',
  'rewind',
])

export const scannerOption: z.ZodType<LogScanner> = portOption<LogScanner>('a log scanner', ['listKinds', 'scan'])

const logOption = portOption<EventLog>('an event log', [
  'open',
  'append',
  'load',
  'find',
  'readHistory',
  'readPartitions',
  'loadSnapshots',
  'saveSnapshot',
  'listIds',
  'erase',
  'blank',
  'close',
])
  .refine(
    (log) => batchingSchema.safeParse(log.batching).success,
    'must have batching: { inFlight, maxRows }, both positive integers',
  )
  .refine((log) => scannerOption.safeParse(log.scanner).success, 'must have a scanner, with listKinds and scan')
  .refine((log) => checkpointsOption.safeParse(log.checkpoints).success, 'must have checkpoints, a checkpoint store')

export const ignoredAggregatesOption = z.array(z.string()).default([])

export const aggregatesOption = z
  .array(aggregateOption)
  .min(1, 'must hold at least one aggregate')
  .refine(
    (all) => new Set(all.map(({ context, name }) => `${context}\0${name}`)).size === all.length,
    'two aggregates of one context have the same name',
  )

const callerShape = {
  aggregates: aggregatesOption,
  subscriptions: z.array(subscriptionOption).default([]),
  store: z.object({ leases: leaseStoreOption, log: logOption }, 'must be a store, such as sqliteStore(file)'),
  maxBatchBytes: countOption.default(4 * MIB),
  storeTimeoutMs: durationOption.default(5000),
}

export const clientOptionsSchema = z
  .strictObject({ ...senderOptionsShape, ...callerShape })
  .superRefine(checkSubscriptions)

export const kernelOptionsSchema = z
  .strictObject({
    ...nodeOptionsShape,
    ...callerShape,
    whenOwnerAway: whenOwnerAwayOption.default('run-here'),
    ignoredAggregates: ignoredAggregatesOption,
    laneCapacity: countOption.default(1024),
    maxCachedAggregates: countOption.max(10_000_000).default(50_000),
    maxCacheBytes: countOption.default(64 * MIB),
  })
  .superRefine(checkRenewal)
  .superRefine(checkSubscriptions)

function checkSubscriptions(
  { aggregates, subscriptions }: { aggregates: SomeAggregate[]; subscriptions: Subscription[] },
  check: z.RefinementCtx,
): void {
  subscriptions.forEach((subscription, index) => {
    const { name, aggregate } = subscription
    const complain = (message: string): void =>
      check.addIssue({ code: 'custom', path: ['subscriptions', index], message })
    if (subscriptions.findIndex((other) => other.name === name) < index)
      complain(`two subscriptions have the name ${quote(name)}`)
    if (!aggregates.some((other) => isOn(subscription, other)))
      complain(`${quote(name)} subscribes to ${aggregate.context}.${aggregate.name}, which is not among the aggregates`)
  })
}

/** The options with their defaults filled in. */
export type KernelSettings = z.output<typeof kernelOptionsSchema>
export type CallerSettings = z.output<typeof clientOptionsSchema>

export function contextsOf({ aggregates }: CallerSettings): string[] {
  return [...new Set(aggregates.map(({ context }) => context))]
}

/** Those that the shape names, to be passed on to the cluster. */
export function pickOptions<Options>(settings: CallerSettings, shape: object): Options {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => Object.hasOwn(shape, name))) as Options
}
