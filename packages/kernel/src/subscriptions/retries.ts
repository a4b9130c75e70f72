// An aggregate that is set aside catches up alone, from its own history, while the checkpoint goes on without it.
import { backoffMs, Queue, type Deadline } from '@wow/cluster-core/toolkit'
import type { CheckpointChange, SetAside } from '../ports/checkpoint-store.ts'
import { Batch } from './batch.ts'
import type { Cursor } from './cursor.ts'
import type { Deliveries } from './deliveries.ts'
import type { SubscriberParts } from './subscriber-parts.ts'

const LONGEST_PAUSE_MS = 60_000

export interface Retry {
  readonly cursor: Cursor
  readonly entry: SetAside
  /** How many rows to try at once. */
  readonly size: number
}

export class Retries {
  /** They are not tried again by this code. */
  readonly unreadable = new WeakSet<SetAside>()
  readonly #pauses = new Map<Cursor, Set<Deadline>>()
  readonly #due = new Map<Cursor, Queue<Retry>>()

  constructor(
    private readonly parts: SubscriberParts,
    private readonly deliveries: Deliveries,
    private readonly onDue: () => void,
  ) {}

  /** `last` is the try that has just left the entry as it is now. */
  schedule(cursor: Cursor, entry: SetAside, last?: Retry): void {
    if (entry.parked) return
    const { kernel, subscription } = this.parts
    // One row at a time after a failure, which finds the very command that fails. Then more and more.
    const gotOn = last !== undefined && entry.position > last.entry.position
    const size = gotOn ? 2 * last.size : last || entry.attempts > 0 ? 1 : Infinity
    const retry = { cursor, entry, size: Math.min(size, this.deliveries.batchSize) }
    if (entry.attempts === 0) return this.#makeDue(retry)
    const pauses = { firstMs: subscription.retryDelayMs, maxMs: Math.max(LONGEST_PAUSE_MS, subscription.retryDelayMs) }
    this.#after(backoffMs(kernel.clock, entry.attempts, pauses), retry)
  }

  forget(cursor: Cursor): void {
    for (const pause of this.#pauses.get(cursor) ?? []) this.parts.kernel.deadlines.cancel(pause)
    this.#pauses.delete(cursor)
    this.#due.delete(cursor)
  }

  /** The partitions take turns. */
  next(): Retry | undefined {
    for (const [cursor, queue] of this.#due) {
      if (!cursor.isFree) continue
      const retry = queue.shift()
      this.#due.delete(cursor)
      if (queue.size > 0) this.#due.set(cursor, queue)
      // An erasure takes an aggregate back in without a retry.
      if (retry && cursor.setAside.get(retry.entry.id) === retry.entry) return retry
    }
    return undefined
  }

  /** Resolves as a delivery does, or with `unreadable` if only newer code can go on. It never rejects. */
  async run({ cursor, entry, size }: Retry): Promise<CheckpointChange | 'unreadable' | undefined> {
    const { kernel, key } = this.parts
    const { service, context, aggregate } = key
    const request = {
      stream: { service, context, aggregate, id: entry.id, partition: cursor.partition },
      afterPosition: entry.position - 1,
    }
    const { log } = kernel
    const limits = { maxRows: size, maxBytes: log.limits.maxBatchBytes }
    const page = await log
      .query('read a history', () => log.store.history!.read(request, limits))
      .catch(() => undefined)
    if (page === undefined) return undefined

    const batch = new Batch(this.parts)
    batch.offsets.set(cursor, cursor.offset)
    // Rows past the checkpoint are still to come the usual way.
    const passed = page.rows.filter((row) => row.offset <= cursor.offset)
    const firstLeft = passed.findIndex((row) => !(batch.admits(row) && batch.add(cursor, entry.id, row)))
    const taken = firstLeft === -1 ? passed : passed.slice(0, firstLeft)
    if (taken.length === 0 && passed.length > 0) return this.#giveUp(entry, batch.unreadable[0]!)
    const isCaughtUp = taken.length === passed.length && (!page.more || passed.length < page.rows.length)
    const onSuccess = isCaughtUp
      ? batch.change([], [entry.id])
      : batch.change([
          { ...entry, position: taken.at(-1)!.position + 1, attempts: 0, error: batch.unreadable[0]?.error ?? null },
        ])
    return this.deliveries.deliver(batch, onSuccess, entry.attempts)
  }

  #giveUp(entry: SetAside, { error }: SetAside): 'unreadable' {
    const { kernel, subscription } = this.parts
    const message = `The subscription "${subscription.name}" holds up an aggregate: ${error}. It goes on once its owner has code that can read that.`
    kernel.reporter.notify({ level: 'warn', kind: 'events-unreadable', subject: subscription.name, message })
    this.unreadable.add(entry)
    return 'unreadable'
  }

  #after(pauseMs: number, retry: Retry): void {
    const { deadlines, clock } = this.parts.kernel
    const pauses = this.#pauses.get(retry.cursor) ?? new Set()
    const pause = deadlines.add(clock.now() + pauseMs, () => {
      pauses.delete(pause)
      this.#makeDue(retry)
    })
    this.#pauses.set(retry.cursor, pauses.add(pause))
  }

  #makeDue(retry: Retry): void {
    const queue = this.#due.get(retry.cursor) ?? new Queue()
    queue.push(retry)
    this.#due.set(retry.cursor, queue)
    this.onDue()
  }
}
