import { ResultCodes, type Span } from '@wow/cluster-core'
import { quote } from '@wow/cluster-core/toolkit'
import type { CheckpointChange, FailedWrites, JoinedWrites, SetAside } from '../ports/checkpoint-store.ts'
import { storableText, type Batch } from './batch.ts'
import type { Cursor } from './cursor.ts'
import { HandlerCall, type CallEnd } from './handler-call.ts'
import type { SubscriberParts } from './subscriber-parts.ts'

const FIRST_BATCH_SIZE = 32
/** Batches grow until a handler or its transaction takes this share of its time limit. */
const SAFE_SHARE = 0.25

const HANDLED = { status: 'committed', code: ResultCodes.OK }
const FAILED = { status: 'failed', code: ResultCodes.FAILED }
const GIVEN_UP = { status: 'unknown', code: ResultCodes.UNKNOWN }

/** Gives batches to the handler, and records in the store what became of each. */
export class Deliveries {
  /** How many commands suit the next batch. */
  batchSize: number
  handledEvents = 0
  /** A stopping node refuses the commands of reactions, so its failures prove nothing. */
  countsFailures = true
  readonly #calls = new Set<HandlerCall>()
  readonly #transactionMs: number

  constructor(private readonly parts: SubscriberParts) {
    this.batchSize = Math.min(FIRST_BATCH_SIZE, parts.subscription.maxBatchSize)
    this.#transactionMs = Math.min(parts.subscription.timeoutMs, parts.kernel.log.limits.storeTimeoutMs)
  }

  /** Resolves with the change that was committed, or with nothing if the store must be asked. It never rejects. */
  async deliver(batch: Batch, onSuccess: CheckpointChange, attempts = 0): Promise<CheckpointChange | undefined> {
    const { kernel, subscription } = this.parts
    const events = batch.events.length
    const span =
      batch.commands === 0
        ? undefined
        : kernel.reporter.begin({ name: 'handle', subscription: subscription.name, events, links: batch.traces })
    const outcome = await this.#handleAndSave(batch, onSuccess, span)
    span?.end(typeof outcome === 'object' ? FAILED : outcome === 'stale' ? GIVEN_UP : HANDLED)
    if (outcome === 'stale') return undefined
    if (outcome !== 'committed') return this.countsFailures ? this.#setAside(batch, outcome.error, attempts) : undefined
    this.handledEvents += events
    return onSuccess
  }

  async #handleAndSave(
    batch: Batch,
    onSuccess: CheckpointChange,
    span: Span | undefined,
  ): Promise<'committed' | 'stale' | FailedWrites> {
    const { kernel, subscription } = this.parts
    const startedAt = kernel.clock.now()
    const end = await (span?.within ? span.within(() => this.#call(batch)) : this.#call(batch))
    const endedAt = kernel.clock.now()
    if (end.is === 'abandoned') return 'stale'
    const outcome = end.is === 'failed' ? end : await this.#save(onSuccess, end.write)
    if (outcome === 'stale') return outcome
    const writingMs = end.is === 'returned' && end.write ? kernel.clock.now() - endedAt : 0
    this.#adaptBatchSize(
      batch.commands,
      Math.max((endedAt - startedAt) / subscription.timeoutMs, writingMs / this.#transactionMs),
    )
    return outcome
  }

  abandon(cursor: Cursor): void {
    for (const call of this.#calls) if (call.batch.offsets.has(cursor)) call.abandon()
  }

  async #call(batch: Batch): Promise<CallEnd> {
    // The history of a retry may arrive after its partition has gone.
    if (![...batch.offsets.keys()].every(({ isCurrent }) => isCurrent)) return { is: 'abandoned' }
    if (batch.commands === 0) return { is: 'returned', write: undefined }
    const call = new HandlerCall(this.parts, batch)
    this.#calls.add(call)
    return call.run().finally(() => this.#calls.delete(call))
  }

  /** A store that fails leaves this node as unsure of the checkpoints as another writer does. */
  #save(change: CheckpointChange, run?: JoinedWrites['run']): Promise<'committed' | 'stale' | FailedWrites> {
    const { kernel, checkpoints, key } = this.parts
    const writes = run && { run, timeoutMs: this.#transactionMs }
    return kernel.log
      .call('save a checkpoint', () => checkpoints.commit(key, change, writes), writes?.timeoutMs)
      .catch(() => 'stale')
  }

  async #setAside(batch: Batch, error: unknown, earlierAttempts: number): Promise<CheckpointChange | undefined> {
    const attempts = earlierAttempts + Number(batch.commands === 1)
    const parked = attempts >= this.parts.subscription.maxAttempts
    const change = batch.onFailure({ attempts, parked, error: storableText(error) })
    if ((await this.#save(change)) !== 'committed') return undefined
    this.#report(change.setAside[0]!, error)
    return change
  }

  #report({ id, parked, attempts, error: text }: SetAside, error: unknown): void {
    const { kernel, subscription, type } = this.parts
    const subject = subscription.name
    const message = parked
      ? `The subscription "${subject}" has parked ${type.label} ${quote(id)} at attempt ${attempts}: ${text}. Fix the cause, then call node.subscription(${quote(subject)}).resume().`
      : `The handler of "${subject}" failed, and will be tried again: ${text}`
    const kind = parked ? 'aggregate-parked' : 'handler-failed'
    kernel.reporter.notify({ level: parked ? 'error' : 'warn', kind, subject, message, error })
  }

  #adaptBatchSize(commands: number, shareOfLimit: number): void {
    const fitting = Math.ceil((commands * SAFE_SHARE) / shareOfLimit)
    if (fitting < commands) this.batchSize = Math.max(fitting, Math.ceil(this.batchSize / 4))
    else if (commands >= this.batchSize)
      this.batchSize = Math.min(fitting, 4 * commands, this.parts.subscription.maxBatchSize)
  }
}
