import { errorText } from '@wow/cluster-core/toolkit'
import { bytesOf, TOMBSTONE } from '../log/rows.ts'
import type { CheckpointChange, SetAside } from '../ports/checkpoint-store.ts'
import type { PartitionRow } from '../ports/partition-feed.ts'
import type { StoredRow } from '../ports/rows.ts'
import type { Cursor } from './cursor.ts'
import type { SubscriberParts } from './subscriber-parts.ts'
import type { EventOrigin } from './subscription.ts'

const NO_META = Object.freeze({})

/** The events for one call of a handler, and what changes in the store if that call succeeds or fails. */
export class Batch {
  readonly events: EventOrigin[] = []
  /** The commands that the events come from. */
  commands = 0
  bytes = 0
  /** Of the commands that were sampled. */
  readonly traces: string[] = []
  /** The handler is told of an erasure in a call of its own. */
  erasure: EventOrigin | undefined
  /** Where each cursor goes. */
  readonly offsets = new Map<Cursor, number>()
  /** By id, where each aggregate's events begin. */
  readonly #starts = new Map<string, { readonly partition: number; readonly position: number }>()
  readonly #unreadable = new Map<string, SetAside>()
  /** Set aside until now, but erased: what held them up is gone. */
  readonly #freed: string[] = []

  constructor(private readonly parts: Pick<SubscriberParts, 'type' | 'subscription'>) {}

  admits({ kind }: StoredRow): boolean {
    return this.erasure === undefined && (kind !== TOMBSTONE || this.commands === 0)
  }

  /** Moves the cursor past the row, and takes its events unless they are of no concern or must wait. */
  pass(cursor: Cursor, row: PartitionRow): void {
    this.offsets.set(cursor, row.offset)
    if (row.aggregate !== this.parts.type.aggregate.name) return
    if (row.kind === TOMBSTONE) {
      this.#unreadable.delete(row.id)
      if (cursor.setAside.has(row.id)) this.#freed.push(row.id)
    } else if (cursor.setAside.has(row.id)) return
    this.add(cursor, row.id, row)
  }

  /** False if this code cannot read the row, or an earlier one of its aggregate. That waits for newer code. */
  add({ partition }: Cursor, id: string, row: StoredRow): boolean {
    const { position } = row
    if (this.#unreadable.has(id)) return false
    try {
      if (row.kind === TOMBSTONE && this.parts.subscription.onErased) this.erasure = erasureOf(id, row)
      else if (row.kind === TOMBSTONE || (row.kind === 'command' && row.events === null)) return true
      else this.#addEvents(id, row)
    } catch (error) {
      this.#unreadable.set(id, { partition, id, position, attempts: 0, parked: false, error: storableText(error) })
      return false
    }
    this.commands++
    if (row.trace !== null) this.traces.push(row.trace)
    this.bytes += bytesOf(row)
    if (!this.#starts.has(id)) this.#starts.set(id, { partition, position })
    return true
  }

  get unreadable(): SetAside[] {
    return [...this.#unreadable.values()]
  }

  onSuccess(): CheckpointChange {
    return this.change(this.unreadable, this.#freed)
  }

  change(setAside: readonly SetAside[], caughtUp: readonly string[] = []): CheckpointChange {
    return { checkpoints: Array.from(this.offsets, ([cursor, offset]) => cursor.movedTo(offset)), setAside, caughtUp }
  }

  /** After a failure nobody knows which aggregate caused it, so each is set aside to be tried alone. */
  onFailure(failure: Pick<SetAside, 'attempts' | 'parked' | 'error'>): CheckpointChange {
    const failed = Array.from(this.#starts, ([id, start]) => ({ ...start, id, ...failure }))
    const isSpared = (id: string): boolean => !this.#starts.has(id)
    return this.change(failed.concat(this.unreadable.filter(({ id }) => isSpared(id))), this.#freed.filter(isSpared))
  }

  #addEvents(id: string, row: StoredRow): void {
    const { version, requestId, time } = row
    const events = this.parts.type.eventsOf(id, row)
    const meta = row.meta === null ? NO_META : JSON.parse(row.meta)
    events.forEach(({ type, data }, index) => {
      const event = { type, data, id, version, index, requestId, meta, time }
      this.events.push(event)
    })
  }
}

/** No event has its index. */
function erasureOf(id: string, { version, requestId, time, meta }: StoredRow): EventOrigin {
  return { id, version, index: -1, requestId, time, meta: JSON.parse(meta ?? '{}') }
}

export function storableText(error: unknown): string {
  return errorText(error).toWellFormed().replaceAll('\0', '\uFFFD')
}
