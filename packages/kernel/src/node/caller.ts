import type { Cluster, CommandSender, RoutingOptions } from '@wow/cluster-core'
import {
  bodyLimitsOf,
  DeadlineQueue,
  EventLoopYielder,
  keyProblem,
  MAX_NAME_BYTES,
  MAX_RESULT_DEPTH,
  quote,
  Reporter,
} from '@wow/cluster-core/internal'
import { AggregateType } from '../aggregates/aggregate-type.ts'
import type { Aggregate, LoggedEvent, NewEvent, Schemas, SomeAggregate } from '../aggregates/aggregate.ts'
import { ableMembers } from '../aggregates/published-code.ts'
import type { Retention } from '../aggregates/retention.ts'
import type { Upcaster } from '../aggregates/upcaster.ts'
import { AggregateRef, type RefDependencies, type RefWatching } from '../callers/aggregate-ref.ts'
import { LookUps, type PageOptions } from '../callers/look-ups.ts'
import type { Ref } from '../callers/ref.ts'
import { isFinalRejection } from '../data/outcomes.ts'
import type { LogClient, Runtime } from '../log/log-client.ts'
import type { ImportDependencies } from '../moving/import-run.ts'
import type { ImportOptions, ImportProgress, ImportSource } from '../moving/import-types.ts'
import { importRecords } from '../moving/import.ts'
import { previewRetention, type RetentionPreview } from '../retention/preview.ts'
import { listSchedules, type StoredSchedule } from '../schedules/stored-schedules.ts'
import { Control, type ControlDependencies, type SubscriptionControl } from '../subscriptions/subscription-control.ts'
import type { Appended } from '../subscriptions/signals.ts'
import type { Subscription } from '../subscriptions/subscription.ts'
import type { Waits } from '../waits/waits.ts'
import type { CallerSettings } from './options.ts'

/** What nodes and clients alike offer. Each throws for an aggregate that was not given at the start. */
export interface Caller {
  /** As they were given at the start. */
  readonly aggregates: readonly SomeAggregate[]
  readonly subscriptions: readonly Subscription[]
  ref<
    State,
    Commands extends Schemas,
    Events extends Schemas,
    Decide,
    Upcasters extends readonly Upcaster[] = readonly Upcaster[],
  >(
    aggregate: Aggregate<State, Commands, Events, Decide, string, Upcasters>,
    id: string,
  ): Ref<State, Commands, Decide, Events, LoggedEvent<Events, Upcasters>>
  /** The ids that have a logged command, erased ones too, in the order of their UTF-8 bytes. */
  ids(aggregate: SomeAggregate, options?: PageOptions<string>): AsyncIterable<string>
  /** Stores histories from another system, with their times. Read models get them, and reactions do not. It can be run again. */
  import<Of extends SomeAggregate>(
    aggregate: Of,
    source: NoInfer<ImportSource<NewEvent<Of['events']>>>,
    options?: ImportOptions,
  ): Promise<ImportProgress>
  /** Says what a setting would delete now, and deletes nothing. It reads all old rows of the context. Default: the aggregate's own. */
  previewRetention<Of extends SomeAggregate>(
    aggregate: Of,
    retention?: NoInfer<Retention<ReturnType<Of['initialState']>, keyof Of['events'] & string>>,
  ): Promise<RetentionPreview>
  /** The service's schedules as they are stored, whichever nodes have them, the next to be due first. */
  listSchedules(): Promise<StoredSchedule[]>
  /** How many watchers are open here, and `maxWatchers`. Unlike `status()`, it is cheap enough for each request. */
  watcherUsage(): { readonly open: number; readonly max: number }
  /** For a subscription that was not given at the start, only `drop` works. */
  subscription(subscription: Subscription | string): SubscriptionControl
}

export interface CallerDependencies {
  readonly cluster: CommandSender &
    ControlDependencies['cluster'] &
    ImportDependencies['cluster'] &
    Partial<Pick<Cluster, 'signal'>>
  readonly runtime: Runtime
  readonly log: LogClient
  readonly waits: Waits
  readonly watching: RefWatching & { readonly size: number }
  /** The subscription's checkpoints have been changed in the store. */
  readonly onControl?: () => Promise<void>
}

/** The kernel's part of the cluster's options, the same for nodes and clients. */
export function routingOptions({ aggregates, store }: CallerSettings): RoutingOptions {
  const fields = [
    'encoded',
    'expectedVersion',
    'expectedTag',
    'tagged',
    'revision',
    'fieldCount',
    'cause',
    'causeToken',
    'triedSince',
    'timer',
  ]
  const contexts = [...new Set(aggregates.map(({ context }) => context))]
  return { contexts, leases: store.leases, substitutes: ableMembers, kinds: ['erase'], fields, isFinalRejection }
}

export function runtimeOf(settings: CallerSettings): Runtime {
  return { clock: settings.clock, deadlines: new DeadlineQueue(settings.clock), reporter: new Reporter(settings) }
}

export function callerOf(
  settings: CallerSettings,
  { cluster, runtime, log, waits, watching, onControl }: CallerDependencies,
): Caller {
  const { service, aggregates, subscriptions } = settings
  const controlled = { service, subscriptions, log, runtime, cluster, onChange: async () => onControl?.() }
  const dependencies: RefDependencies = {
    cluster,
    sendAndWait: (command, options, waitFor) => waits.send(command, options, waitFor),
    lookUps: new LookUps(log, settings.service),
    watching,
    yielder: new EventLoopYielder(settings.clock),
    bodyLimits: bodyLimitsOf(settings),
  }
  const announce = (context: string): void => {
    const signal: Appended = { kind: 'appended', context }
    // A client is no member, so it uses its channel directly.
    for (const { node, address } of cluster.members())
      if (cluster.signal) cluster.signal(node, signal)
      else settings.channel.signal(address, signal)
  }
  const asGivenAtStart = (given: SomeAggregate | undefined): SomeAggregate | undefined =>
    aggregates.find(({ context, name }) => context === given?.context && name === given?.name)
  const known = (method: string, given: SomeAggregate): SomeAggregate => {
    if (aggregates.includes(given) || asGivenAtStart(given)) return given
    throw new TypeError(
      `${method}: the first argument must be among the aggregates given at the start, not ${quote(given?.name ?? given)}`,
    )
  }
  const limits = { maxBytes: settings.maxResultBytes, maxDepth: MAX_RESULT_DEPTH }
  const typeOf = (method: string, given: SomeAggregate): AggregateType =>
    new AggregateType(asGivenAtStart(known(method, given))!, limits)
  return {
    aggregates: Object.freeze(aggregates),
    subscriptions: Object.freeze(subscriptions),
    ref: ((aggregate: SomeAggregate, id: string) =>
      new AggregateRef(dependencies, known('ref', aggregate), id)) as unknown as Caller['ref'],
    ids: (aggregate, options) => dependencies.lookUps.ids(known('ids', aggregate), options),
    async import(aggregate, source, options) {
      return importRecords({ service, cluster, log, runtime, announce }, typeOf('import', aggregate), source, options)
    },
    async previewRetention(aggregate, retention) {
      const type = typeOf('previewRetention', aggregate)
      return previewRetention({ service, cluster, log, runtime }, type, retention ?? aggregate.retention)
    },
    listSchedules: () => listSchedules(log, service),
    watcherUsage: () => ({ open: watching.size, max: settings.maxWatchers }),
    subscription(given) {
      const name = (given as Subscription | undefined)?.name ?? given
      const problem = keyProblem('the name', name, MAX_NAME_BYTES)
      if (problem !== undefined) throw new TypeError(`subscription: ${problem}`)
      return new Control(controlled, name as string)
    },
  }
}
