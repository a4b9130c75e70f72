import { AsyncResource } from 'node:async_hooks'
import { types } from 'node:util'
import { errorText, isThenable, type Deadline } from '@wow/cluster-core/internal'
import type { SomeAggregate } from '../../aggregates/aggregate.ts'
import type { AggregateRef } from '../../callers/aggregate-ref.ts'
import type { Runtime } from '../../log/log-client.ts'
import type { JoinedWrites } from '../../ports/checkpoint-store.ts'
import type { EventOrigin } from '../handler-types.ts'
import { HandlerRef, idempotencyKeyOf, RepeatRiskError, type RefOwner } from './handler-ref.ts'
import type { Job } from './job.ts'
import { isReaction, type OwnReaction, type Subscription } from '../subscription.ts'
import { SentCommands } from './sent-commands.ts'

export type Write = JoinedWrites['run']

export type CallEnd =
  | { readonly is: 'returned'; readonly write: Write | undefined }
  | { readonly is: 'failed'; readonly error: unknown }
  | { readonly is: 'abandoned' }

/** The same for all calls of one subscription. */
export interface Handler {
  readonly service: string
  readonly subscription: Subscription
  readonly runtime: Runtime
  /** When the subscription first ran, or 0 if that is not known. */
  readonly registeredAt: () => number
  /** The store's clock has reached this time. */
  readonly storeTime: () => number
  readonly ref: (aggregate: SomeAggregate, id: string) => AggregateRef
}

/** One call of the user's handler, bounded in time. It implements `Deadline` directly, to avoid an allocation. */
export class HandlerCall implements Deadline, RefOwner {
  readonly name: string
  readonly cause: EventOrigin | undefined
  readonly at: number
  index = -1
  isAborted = false
  readonly #writes: Write[] = []
  #aborter: AbortController | undefined
  #sent: SentCommands | undefined
  #hasReturned = false
  #resolve: ((end: CallEnd) => void) | undefined

  constructor(
    private readonly handler: Handler,
    private readonly job: Job,
  ) {
    const { subscription, runtime } = handler
    this.name = subscription.name
    this.cause = job.endHandler || isReaction(subscription) ? job.events[0] : undefined
    this.at = runtime.clock.now() + subscription.timeoutMs
  }

  /** Made on demand, since it is costly. */
  get signal(): AbortSignal {
    this.#aborter ??= new AbortController()
    if (this.isAborted) this.#aborter.abort()
    return this.#aborter.signal
  }

  get sent(): SentCommands {
    return (this.#sent ??= new SentCommands())
  }

  get triedSince(): number | undefined {
    const { triedSince } = this.job
    return triedSince === undefined ? undefined : Math.max(triedSince, this.handler.registeredAt())
  }

  get storeTime(): number {
    return this.handler.storeTime()
  }

  refuseRepeat(problem: string): Error {
    const { onRepeatRisk } = this.handler.subscription as Partial<OwnReaction>
    const error = new RepeatRiskError(problem)
    if (this.#resolve) onRepeatRisk?.(problem)
    this.#end(onRepeatRisk ? { is: 'returned', write: undefined } : { is: 'failed', error })
    return error
  }

  /** Never rejects. */
  run(): Promise<CallEnd> {
    return new Promise((resolve) => {
      this.#resolve = resolve
      this.handler.runtime.deadlines.schedule(this)
      void this.#call()
    })
  }

  abandon(): void {
    this.#end({ is: 'abandoned' })
  }

  onDue(): void {
    const message = `The handler was still running after its timeoutMs (${this.handler.subscription.timeoutMs})`
    this.#end({ is: 'failed', error: new Error(message) })
  }

  async #call(): Promise<void> {
    const { subscription } = this.handler
    const { cause } = this
    const { events, endHandler } = this.job
    const context = this.#context() as never
    try {
      await (endHandler
        ? subscription[endHandler]!(cause!.id, context, cause!)
        : subscription.handle((cause ?? events) as never, context))
    } catch (error) {
      return this.#end({ is: 'failed', error })
    }
    this.#hasReturned = true
    const writes = this.#writes
    const write: Write | undefined =
      writes.length > 1 ? (connection) => runInOrder(writes.values(), connection) : writes[0]
    this.#end({ is: 'returned', write })
  }

  /** Unless the handler has returned, whatever is left of it is told to stop. */
  #end(end: CallEnd): void {
    if (this.#resolve === undefined) return
    this.handler.runtime.deadlines.cancel(this)
    this.#resolve(end)
    this.#resolve = undefined
    this.isAborted = !this.#hasReturned
    if (this.isAborted) this.#aborter?.abort()
  }

  #context(): object {
    const { service, subscription } = this.handler
    const ref = (aggregate: SomeAggregate, id: string): HandlerRef =>
      new HandlerRef(this.handler.ref(aggregate, id), this)
    if (!isReaction(subscription)) return { ref, signal: this.signal, transaction: (write: Write) => this.#add(write) }
    return reactionContext(ref, this, service)
  }

  #add(write: Write): void {
    if (typeof write !== 'function') throw new TypeError(`transaction takes a function, not ${errorText(write)}`)
    // The store may call it from a queue that somebody else has started.
    if (!this.#hasReturned) return void this.#writes.push(inThisContext(write))
    const message = `The handler of "${this.name}" called transaction after it had returned, so those writes are lost. Await all that it starts, and rebuild the read model.`
    this.handler.runtime.reporter.notify({ level: 'error', kind: 'writes-lost', subject: this.name, message })
  }
}

/** The signal and the key are made only for a handler that asks for them. They are own properties, so a copy has them. */
function reactionContext(ref: unknown, call: RefOwner, service: string): object {
  return {
    ref,
    get signal() {
      return call.signal
    },
    get idempotencyKey() {
      return idempotencyKeyOf(service, call.name, call.cause!)
    },
  }
}

/** Binds a callback to the current async context. An async function stays one, since synchronous stores refuse those. */
export function inThisContext(write: Write): Write {
  const bound = AsyncResource.bind(write)
  return types.isAsyncFunction(write) ? async (connection) => bound(connection) : bound
}

/** Synchronous for as long as the writes are. */
function runInOrder(writes: Iterator<Write>, connection: unknown): unknown {
  for (let next = writes.next(); !next.done; next = writes.next()) {
    const result = next.value(connection)
    if (isThenable(result)) return Promise.resolve(result).then(() => runInOrder(writes, connection))
  }
  return undefined
}
