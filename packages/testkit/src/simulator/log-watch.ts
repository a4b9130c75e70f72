import type { EventLog, LogRow } from '@wow/kernel'
import { keyOf, TOMBSTONE, type LoggedRow, type Target } from '../history/history.ts'
import type { Journal } from './journal.ts'

/** Keeps each row as it was written, since an erasure blanks the store's own. */
export class LogWatch {
  /** By id: only the built-in workload is erased, and that has one kind of aggregate. */
  readonly erasedAt = new Map<string, number>()
  readonly #rows = new Map<string, LogRow[]>()

  constructor(log: EventLog, journal: Journal) {
    const [append, erase] = [log.append.bind(log), log.erase.bind(log)]
    log.append = async (batch) => {
      const outcomes = await append(batch)
      for (const [index, { stream, rows }] of batch.entries())
        if (outcomes[index] !== 'conflict') this.rowsOf(stream).push(...rows)
      return outcomes
    }
    log.erase = async (stream, tombstone, maxRows) => {
      const stored = await erase(stream, tombstone, maxRows)
      if (this.erasedAt.has(stream.id)) return stored
      this.erasedAt.set(stream.id, journal.note('store', `erases ${stream.id} at row ${stored.position}`))
      this.rowsOf(stream).push(stored)
      return stored
    }
  }

  /** The list grows as rows commit. */
  rowsOf(target: Target): LogRow[] {
    const key = keyOf(target)
    return this.#rows.get(key) ?? this.#rows.set(key, []).get(key)!
  }

  /** With the payloads that erasures have blanked. */
  restore(rows: readonly LoggedRow[]): LoggedRow[] {
    return rows.map((row) =>
      this.erasedAt.has(row.id) && row.kind !== TOMBSTONE ? { ...row, ...this.rowsOf(row)[row.position - 1] } : row,
    )
  }
}
