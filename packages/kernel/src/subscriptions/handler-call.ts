import { errorText, isThenable, TIMED_OUT } from '@wow/cluster-core/internal'
import type { SomeAggregate } from '../aggregates/aggregate.ts'
import type { JoinedWrites } from '../ports/checkpoint-store.ts'
import type { Batch } from './batch.ts'
import { inThisContext } from './in-this-context.ts'
import { Reaction } from './reaction-ref.ts'
import type { SubscriberParts } from './subscriber-parts.ts'
import type { HandlerContext } from './subscription.ts'

type Write = JoinedWrites['run']

export type CallEnd =
  | { readonly is: 'returned'; readonly write: Write | undefined }
  | { readonly is: 'failed'; readonly error: unknown }
  | { readonly is: 'abandoned' }

/** One call of the user's handler, bounded in time. */
export class HandlerCall {
  readonly #aborter = new AbortController()
  readonly #abandoned = Promise.withResolvers<CallEnd>()
  readonly #writes: Write[] = []
  #hasReturned = false

  constructor(
    private readonly parts: SubscriberParts,
    readonly batch: Batch,
  ) {}

  /** Never rejects. Unless the handler has returned, whatever is left of it is told to stop, since its events come again. */
  async run(): Promise<CallEnd> {
    const { kernel, subscription } = this.parts
    const ending = Promise.race([this.#call(), this.#abandoned.promise])
    const end = await kernel.deadlines.within(kernel.clock.now() + subscription.timeoutMs, ending)
    if (end === TIMED_OUT || end.is !== 'returned') this.#aborter.abort()
    if (end !== TIMED_OUT) return end
    return {
      is: 'failed',
      error: new Error(`The handler was still running after its timeoutMs (${subscription.timeoutMs})`),
    }
  }

  abandon(): void {
    this.#abandoned.resolve({ is: 'abandoned' })
  }

  async #call(): Promise<CallEnd> {
    const { subscription, kernel } = this.parts
    const { events, erasure } = this.batch
    const { signal } = this.#aborter
    const context = {
      signal,
      transaction: (write: Write) => this.#add(write),
      ref: (aggregate: SomeAggregate, id: string) => new Reaction(kernel.ref(aggregate, id), subscription, signal),
    } as unknown as HandlerContext
    try {
      await (erasure === undefined
        ? subscription.handle(events as never[], context)
        : subscription.onErased!(erasure.id, context, erasure))
    } catch (error) {
      return { is: 'failed', error }
    }
    this.#hasReturned = true
    const writes = [...this.#writes]
    return {
      is: 'returned',
      write: writes.length > 1 ? (connection) => runInOrder(writes.values(), connection) : writes[0],
    }
  }

  #add(write: Write): void {
    if (typeof write !== 'function') throw new TypeError(`transaction takes a function, not ${errorText(write)}`)
    // The store may call it from a queue that somebody else has started.
    if (!this.#hasReturned) return void this.#writes.push(inThisContext(write))
    const { name } = this.parts.subscription
    const message = `The handler of "${name}" called transaction after it had returned, so those writes are lost. Await all that it starts, and rebuild the read model.`
    this.parts.kernel.reporter.notify({ level: 'error', kind: 'writes-lost', subject: name, message })
  }
}

/** Synchronous for as long as the writes are. */
function runInOrder(writes: Iterator<Write>, connection: unknown): unknown {
  for (let next = writes.next(); !next.done; next = writes.next()) {
    const result = next.value(connection)
    if (isThenable(result)) return Promise.resolve(result).then(() => runInOrder(writes, connection))
  }
  return undefined
}
