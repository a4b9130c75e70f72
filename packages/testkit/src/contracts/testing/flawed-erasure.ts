import type { Append, ErasureStore, Snapshot, StoredRow, Stream } from '@wow/kernel'

export type ErasureFlaw =
  | 'leaves the trace'
  | 'leaves the timers of a row'
  | 'keeps the pending timers'
  | 'removes the timers of every aggregate type'
  | 'removes timers ahead of its tombstone'
  | 'blanks the writer'
  | 'blanks the cause'
  | 'leaves the rows of the partition'
  | 'gives the tombstone a new version'
  | 'adds a tombstone each time'
  | 'frees the request ids'
  | 'blanks past maxRows'
  | 'leaves the last position of a blank'
  | 'blanks the same id of another type'
  | 'yields before its tombstone'
  | 'keeps the snapshot'
  | 'blanks the token'
  | 'blanks without its tombstone'
  | 'blanks under any tombstone'
  | 'reports a refused blank as done'

/** The lists are the log's own, not copies. */
interface LogInsides {
  history(stream: Stream): StoredRow[]
  feed(stream: Stream): (StoredRow | undefined)[]
  snapshots(stream: Stream): Snapshot[]
  write(append: Pick<Append, 'stream' | 'rows'>): void
  forgetErrors(stream: Stream): void
  removeTimers(stream: Stream): void
}

/** The plainest erasure that passes the contract, unless it is given a flaw. */
export function flawedErasure(log: LogInsides, flaw?: string): ErasureStore {
  const has = (wanted: ErasureFlaw) => flaw === wanted
  const changes = {
    events: null,
    fingerprint: null,
    meta: null,
    answer: null,
    ...(!has('leaves the trace') && { trace: null }),
    ...(!has('leaves the timers of a row') && { timers: null }),
    ...(has('blanks the writer') && { writer: '' }),
    ...(has('blanks the cause') && { cause: null }),
    ...(has('blanks the token') && { token: -1 }),
    ...(has('frees the request ids') && { requestId: '' }),
  }
  const blank = (stream: Stream, first: number, last: number) => {
    const streams = has('blanks the same id of another type') ? [stream, { ...stream, aggregate: 'card' }] : [stream]
    for (const row of streams.flatMap(log.history)) {
      if (row.position < first || row.position > last) continue
      Object.assign(row, changes)
      if (!has('leaves the rows of the partition')) Object.assign(log.feed(stream)[row.offset - 1]!, changes)
    }
  }

  return {
    async erase(stream, tombstone, maxRows) {
      if (!has('keeps the pending timers')) log.removeTimers(stream)
      if (has('removes the timers of every aggregate type')) log.removeTimers({ ...stream, aggregate: 'card' })
      if (has('removes timers ahead of its tombstone')) await Promise.resolve()
      const { kind, position = 0, version = 0 } = log.history(stream).at(-1) ?? {}
      if (has('yields before its tombstone')) await Promise.resolve()
      if (kind !== 'erased' || has('adds a tombstone each time')) {
        const rise = has('gives the tombstone a new version') ? 1 : 0
        log.write({ stream, rows: [{ ...tombstone, position: position + 1, version: version + rise }] })
      }
      const stored = log.history(stream).at(-1)!
      blank(stream, has('blanks past maxRows') ? 1 : stored.position - maxRows, stored.position - 1)
      if (!has('keeps the snapshot')) log.snapshots(stream).length = 0
      log.forgetErrors(stream)
      return { ...stored }
    },
    async blank(stream, { first, last }, tombstoneToken) {
      const newest = log.history(stream).at(-1)
      const isErased = has('blanks under any tombstone') ? newest?.kind === 'erased' : newest?.token === tombstoneToken
      if (!isErased && !has('blanks without its tombstone')) return has('reports a refused blank as done')
      blank(stream, first, has('leaves the last position of a blank') ? last - 1 : last)
      return true
    },
  }
}
