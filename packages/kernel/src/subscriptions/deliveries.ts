import { quote } from '@wow/cluster-core/toolkit'
import type { CheckpointChange, SetAside } from '../checkpoint-store.ts'
import { storableText, type Batch } from './batch.ts'
import { HandlerCall, saveChange } from './handler-call.ts'
import type { SubscriberParts } from './subscriber-parts.ts'

const FIRST_BATCH_SIZE = 32
/** Short calls keep waits and hand-offs short, and stay far from the timeouts. */
const LONGEST_GOOD_CALL_MS = 500

/** Gives batches to the handler, and records in the store what became of each. */
export class Deliveries {
  /** How many commands suit the next batch. */
  batchSize: number
  handledEvents = 0
  /** A stopping node refuses the commands of reactions, so its failures prove nothing. */
  countsFailures = true
  readonly #calls = new Set<HandlerCall>()

  constructor(private readonly parts: SubscriberParts) {
    this.batchSize = Math.min(FIRST_BATCH_SIZE, parts.subscription.maxBatchSize)
  }

  /** Resolves with the change that was committed, or with nothing if the store must be asked. It never rejects. */
  async deliver(batch: Batch, onSuccess: CheckpointChange, attempts = 0): Promise<CheckpointChange | undefined> {
    const { clock } = this.parts.kernel
    const { length } = batch.events
    const call = new HandlerCall(this.parts, onSuccess)
    const startedAt = clock.now()
    this.#calls.add(call)
    const outcome = await call.run(batch)
    this.#calls.delete(call)
    if (outcome === 'in-doubt') return undefined
    this.#adaptBatchSize(batch.commands, clock.now() - startedAt)
    if (outcome !== 'committed') return this.countsFailures ? this.#setAside(batch, outcome.error, attempts) : undefined
    this.handledEvents += length
    return onSuccess
  }

  interruptAll(): void {
    this.countsFailures = false
    for (const call of this.#calls) call.interrupt(new Error('The node is stopping'))
  }

  async #setAside(batch: Batch, error: unknown, earlierAttempts: number): Promise<CheckpointChange | undefined> {
    const attempts = earlierAttempts + Number(batch.commands === 1)
    const parked = attempts >= this.parts.subscription.maxAttempts
    const change = batch.onFailure({ attempts, parked, error: storableText(error) })
    if ((await saveChange(this.parts, change)) !== 'committed') return undefined
    this.#report(change.setAside[0]!, error)
    return change
  }

  #report({ id, parked, attempts, error: text }: SetAside, error: unknown): void {
    const { kernel, subscription, type } = this.parts
    const subject = subscription.name
    const message = parked
      ? `The subscription "${subject}" has parked ${type.label} ${quote(id)} after ${attempts} attempts: ${text}. Fix the cause, then call node.subscription(…).resume().`
      : `The handler of "${subject}" failed, and will be tried again: ${text}`
    const kind = parked ? 'aggregate-parked' : 'handler-failed'
    kernel.reporter.notify({ level: parked ? 'error' : 'warn', kind, subject, message, error })
  }

  #adaptBatchSize(commands: number, elapsedMs: number): void {
    const { maxBatchSize, timeoutMs } = this.parts.subscription
    const fitting = Math.ceil((commands * Math.min(LONGEST_GOOD_CALL_MS, timeoutMs / 10)) / Math.max(elapsedMs, 1))
    if (fitting < commands) this.batchSize = Math.max(fitting, Math.ceil(this.batchSize / 4))
    else if (commands >= this.batchSize) this.batchSize = Math.min(fitting, 4 * commands, maxBatchSize)
  }
}
