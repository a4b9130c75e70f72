import { TIMED_OUT } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from '../aggregate.ts'
import type { CheckpointChange, FailedWrites, JoinedWrites } from '../checkpoint-store.ts'
import type { Batch } from './batch.ts'
import { Reaction } from './reaction-ref.ts'
import type { SubscriberParts } from './subscriber-parts.ts'
import type { HandlerContext } from './subscription.ts'

/** `in-doubt`: the store failed, or somebody else has changed the checkpoint. Neither is the handler's fault. */
export type Saved = 'committed' | 'in-doubt'

export function saveChange(parts: SubscriberParts, change: CheckpointChange): Promise<Saved>
export function saveChange(
  parts: SubscriberParts,
  change: CheckpointChange,
  writes: JoinedWrites,
): Promise<Saved | FailedWrites>
export async function saveChange(
  { kernel, checkpoints, key }: SubscriberParts,
  change: CheckpointChange,
  writes?: JoinedWrites,
): Promise<Saved | FailedWrites> {
  const outcome = await kernel.calls
    .make('save a checkpoint', () => checkpoints.commit(key, change, writes), writes?.timeoutMs)
    .catch(() => 'stale' as const)
  return outcome === 'stale' ? 'in-doubt' : outcome
}

/** One call of the user's handler, bounded in time, and the commit that records its success. */
export class HandlerCall {
  readonly #aborter = new AbortController()
  readonly #interrupted = Promise.withResolvers<never>()
  #transaction: Promise<Saved | FailedWrites> | undefined
  #isOver = false

  constructor(
    private readonly parts: SubscriberParts,
    private readonly change: CheckpointChange,
  ) {
    this.#interrupted.promise.catch(() => {})
  }

  /** Never rejects. Once there is a transaction, that alone says what happened. */
  async run(batch: Batch): Promise<Saved | FailedWrites> {
    const failure = batch.commands === 0 ? undefined : await this.#handle(batch)
    this.#isOver = true
    if (this.#transaction === undefined) return failure ?? saveChange(this.parts, this.change)
    const outcome = await this.#transaction
    if (failure && outcome === 'committed') this.#reportLateFailure(failure.error)
    return outcome
  }

  interrupt(reason: Error): void {
    this.#interrupted.reject(reason)
    this.#aborter.abort(reason)
  }

  async #handle({ events, erasedId }: Batch): Promise<FailedWrites | undefined> {
    const { kernel, subscription, ref } = this.parts
    const { signal } = this.#aborter
    const context = {
      signal,
      transaction: (write: JoinedWrites['run']) => this.#transact(write),
      ref: (aggregate: SomeAggregate, id: string) => new Reaction(ref(aggregate, id), subscription, signal),
    } as unknown as HandlerContext
    try {
      const handling =
        erasedId === undefined
          ? subscription.handle(events as never[], context)
          : subscription.onErased!(erasedId, context)
      const handled = Promise.race([handling, this.#interrupted.promise])
      if ((await kernel.deadlines.within(kernel.clock.now() + subscription.timeoutMs, handled)) !== TIMED_OUT) return
      const error = new Error(`The handler was still running after its timeoutMs (${subscription.timeoutMs})`)
      this.interrupt(error)
      return { error }
    } catch (error) {
      return { error }
    }
  }

  #transact(write: JoinedWrites['run']): Promise<void> {
    if (this.#transaction && !this.#isOver) throw new Error('A handler has one transaction for each call')
    const { kernel, subscription } = this.parts
    const writes = { run: write, timeoutMs: Math.min(subscription.timeoutMs, kernel.settings.storeTimeoutMs) }
    const saving = this.#isOver ? 'in-doubt' : (this.#transaction = saveChange(this.parts, this.change, writes))
    const done = Promise.resolve(saving).then((outcome) => {
      if (typeof outcome === 'object') throw outcome.error
      if (outcome === 'in-doubt')
        throw new Error('The transaction was given up. Unless it committed, its events come again')
    })
    // A handler that forgets to await it must not end the process.
    done.catch(() => {})
    return done
  }

  #reportLateFailure(error: unknown): void {
    const { kernel, subscription } = this.parts
    const message = `The handler of "${subscription.name}" failed after its transaction had committed, so its events do not come again`
    kernel.reporter.notify({ level: 'error', kind: 'handler-failed', subject: subscription.name, message, error })
  }
}
