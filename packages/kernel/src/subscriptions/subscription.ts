import { countOption, durationOption, functionOption, nameOption, parseOptions } from '@wow/cluster-core/internal'
import { z } from 'zod'
import {
  aggregateOption,
  type Aggregate,
  type Input,
  type ValueOf,
  type Schemas,
  type SomeAggregate,
  type StoredEvent,
} from '../aggregates/aggregate.ts'
import type { Ref, SendOptions, SendResult } from '../callers/ref.ts'
import type { SubscriptionKey } from '../ports/checkpoint-store.ts'

/** Where an event comes from. `id`, `version` and `index` together tell it from every other of its kind of aggregate. */
export interface EventOrigin {
  readonly id: string
  /** The aggregate's version after the command. */
  readonly version: number
  /** Among the events of its command, from 0. */
  readonly index: number
  readonly requestId: string
  readonly meta: Readonly<Record<string, string>>
  /** Milliseconds since 1970, as logged with the command. */
  readonly time: number
}

export type DeliveredEvent<Events extends Schemas> = StoredEvent<Events> & EventOrigin

export interface ReactionOptions extends Pick<SendOptions, 'timeoutMs' | 'expectedVersion' | 'meta'> {
  /** The event that it follows from. The request id is derived from it, so a redelivery does nothing twice. */
  readonly cause: EventOrigin
  /** Tells apart commands of one type that one event sends to one aggregate. Default: none. */
  readonly key?: string | undefined
}

export type FinalResult<Value = unknown> = Extract<SendResult<Value>, { status: 'committed' | 'rejected' }>

export interface ReactionRef<State, Commands extends Schemas, Decide> extends Pick<
  Ref<State, Commands, Decide>,
  'id' | 'read'
> {
  /** Retries until its timeout, and throws unless the answer is final. So the event is handled again. */
  send<Type extends keyof Commands & keyof Decide & string>(
    type: Type,
    body: Input<Commands[Type]>,
    options: ReactionOptions,
  ): Promise<FinalResult<ValueOf<Decide[Type]>>>
  /** Throws unless all of it is gone. */
  erase(options?: Pick<SendOptions, 'timeoutMs' | 'meta'>): Promise<void>
}

export interface HandlerContext {
  /** Aborts when the call has failed, run out of time or lost its partitions: its events may then be with another call. */
  readonly signal: AbortSignal
  /**
   * Runs the callback once the handler has returned, in the transaction that stores the checkpoint, so that its writes
   * happen exactly once. It gets a `pg` client on PostgreSQL. On SQLite it gets the `DatabaseSync`, and is synchronous.
   */
  transaction<Connection>(write: (connection: Connection) => unknown): void
  /** For commands that follow from an event. Throws if the aggregate is not among this node's. */
  ref<State, Commands extends Schemas, Events extends Schemas, Decide>(
    aggregate: Aggregate<State, Commands, Events, Decide>,
    id: string,
  ): ReactionRef<State, Commands, Decide>
}

export interface SubscriptionOptions {
  /** The checkpoints are stored under it, so a new name starts anew. */
  readonly name: string
  /** Where it begins, the first time that any node runs it: before the first event, or after the newest. */
  readonly from: 'start' | 'now'
  /** Called in place of `handle`, and as reliably, once an aggregate has been erased. `cause` is for reactions. Default: nothing. */
  readonly onErased?: ((id: string, context: HandlerContext, cause: EventOrigin) => unknown) | undefined
  /** Empties the read model, in the transaction with which `rebuild` starts over. Default: it cannot be rebuilt. */
  readonly reset?: ((connection: never) => unknown) | undefined
  /** The most commands whose events one call gets. A slow handler gets fewer. Default: 1,000. */
  readonly maxBatchSize?: number | undefined
  /** A call that takes longer has failed. Default: 30,000. */
  readonly timeoutMs?: number | undefined
  /** After so many failures on one command's events, their aggregate is parked. Default: 20, or about 8 minutes. */
  readonly maxAttempts?: number | undefined
  /** The pause after the first failure, at most. It doubles with each, up to a minute. Default: 100. */
  readonly retryDelayMs?: number | undefined
}

export interface SubscriptionDefinition<Events extends Schemas> extends SubscriptionOptions {
  readonly aggregate: SomeAggregate & { readonly events: Events }
  /** Gets each event at least once, and those of one aggregate in order. */
  readonly handle: NoInfer<(events: DeliveredEvent<Events>[], context: HandlerContext) => unknown>
}

/** Any subscription, whatever its types, with its defaults filled in. */
export interface Subscription extends SubscriptionOptions {
  readonly aggregate: SomeAggregate
  readonly handle: (events: never[], context: HandlerContext) => unknown
  readonly maxBatchSize: number
  readonly timeoutMs: number
  readonly maxAttempts: number
  readonly retryDelayMs: number
}

/** Checks the definition, and infers the types of its events. */
export function defineSubscription<Events extends Schemas>(definition: SubscriptionDefinition<Events>): Subscription {
  return Object.freeze(parseOptions('defineSubscription', definitionSchema, definition))
}

const definitionSchema = z.strictObject({
  name: nameOption,
  aggregate: aggregateOption,
  from: z.enum(['start', 'now'], "must be 'start' or 'now'"),
  handle: functionOption<Subscription['handle']>(),
  onErased: functionOption<Subscription['onErased']>().optional(),
  reset: functionOption<Subscription['reset']>().optional(),
  maxBatchSize: countOption.max(10_000).default(1000),
  timeoutMs: durationOption.default(30_000),
  maxAttempts: countOption.max(2 ** 31 - 1).default(20),
  retryDelayMs: durationOption.default(100),
})

export const subscriptionOption: z.ZodType<Subscription> = z.custom<Subscription>(
  (value) => definitionSchema.safeParse(value).success && (value as Subscription).timeoutMs !== undefined,
  'must be made by defineSubscription',
)

export function keyOf(service: string, { name, aggregate }: Subscription): SubscriptionKey {
  return { service, context: aggregate.context, aggregate: aggregate.name, name }
}

export function isOn({ aggregate }: Subscription, { context, name }: SomeAggregate): boolean {
  return aggregate.context === context && aggregate.name === name
}
