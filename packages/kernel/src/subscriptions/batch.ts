import { errorText } from '@wow/cluster-core/toolkit'
import type { CheckpointChange, SetAside } from '../checkpoint-store.ts'
import type { PartitionRow, StoredRow } from '../event-log.ts'
import type { AggregateType } from '../kernel-parts.ts'
import { bytesOf } from '../log/row-bytes.ts'
import { eventsOf } from '../state/replay.ts'
import type { Cursor } from './cursor.ts'
import type { EventOrigin } from './subscription.ts'

const NO_META = Object.freeze({})

/** The events for one call of a handler, and what changes in the store if that call succeeds or fails. */
export class Batch {
  readonly events: EventOrigin[] = []
  /** The commands that the events come from. */
  commands = 0
  bytes = 0
  /** Where each cursor goes. */
  readonly offsets = new Map<Cursor, number>()
  /** By id, where each aggregate's events begin. */
  readonly #starts = new Map<string, { readonly partition: number; readonly position: number }>()
  readonly #unreadable = new Map<string, SetAside>()

  constructor(private readonly type: AggregateType) {}

  /** Moves the cursor past the row, and takes its events unless they are of no concern or must wait. */
  pass(cursor: Cursor, row: PartitionRow): void {
    this.offsets.set(cursor, row.offset)
    if (row.aggregate === this.type.aggregate.name && !cursor.setAside.has(row.id)) this.add(cursor, row.id, row)
  }

  /** False if this code cannot read the row, or an earlier one of its aggregate. That waits for newer code. */
  add({ partition }: Cursor, id: string, row: StoredRow): boolean {
    const { position, version, requestId, time } = row
    if (this.#unreadable.has(id)) return false
    try {
      const events = eventsOf(this.type, row)
      if (events.length === 0) return true
      const meta = row.meta === null ? NO_META : JSON.parse(row.meta)
      events.forEach(({ type, data }, index) => {
        const event = { type, data, id, version, index, requestId, meta, time }
        this.events.push(event)
      })
    } catch (error) {
      this.#unreadable.set(id, { partition, id, position, attempts: 0, parked: false, error: storableText(error) })
      return false
    }
    this.commands++
    this.bytes += bytesOf(row)
    if (!this.#starts.has(id)) this.#starts.set(id, { partition, position })
    return true
  }

  get unreadable(): SetAside[] {
    return [...this.#unreadable.values()]
  }

  change(setAside: readonly SetAside[], caughtUp: readonly string[] = []): CheckpointChange {
    return { checkpoints: Array.from(this.offsets, ([cursor, offset]) => cursor.movedTo(offset)), setAside, caughtUp }
  }

  /** After a failure nobody knows which aggregate caused it, so each is set aside to be tried alone. */
  allSetAside(failure: Pick<SetAside, 'attempts' | 'parked' | 'error'>): SetAside[] {
    const failed = Array.from(this.#starts, ([id, start]) => ({ ...start, id, ...failure }))
    return failed.concat(this.unreadable.filter(({ id }) => !this.#starts.has(id)))
  }
}

export function storableText(error: unknown): string {
  return errorText(error).toWellFormed().replaceAll('\0', '\uFFFD')
}
