// The events come from the log, so that none is skipped however slow the reader is. Its watcher says when to look, and may
// bring the next rows along.
import { ResultCodes } from '@wow/cluster-core'
import { backoffMs, nameOf, type Backoff, type DeadlineQueue } from '@wow/cluster-core/internal'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import type { EventOrigin } from '../aggregates/delivered-event.ts'
import { ReadError } from '../callers/read-error.ts'
import type { Reading } from '../callers/ref.ts'
import { deleted, LoadError, versionMismatch } from '../data/outcomes.ts'
import { DELETION_MARKER } from '../data/row-kinds.ts'
import { tagOf } from '../data/version-tag.ts'
import type { LogRow, Page, StoredRow, StreamName } from '../ports/rows.ts'
import { gapProblem, placeBefore, type Place } from '../state/head.ts'
import { eventsOf } from '../subscriptions/worker/job.ts'
import type { HistoryPages } from './history-pages.ts'
import type { Tail, WatchedReading } from './tail.ts'
import type { Watcher } from './watcher.ts'

/** A reader can go back over at least this many rows that the database has lost. */
const TRAIL_ROWS = 1000
const RETRY_PAUSES: Backoff = { firstMs: 50, maxMs: 1000 }
const START: ReadPlace = { position: 0, token: 0, version: 0 }

type ReadPlace = Place & { readonly kind?: string | undefined }

export interface EventReaderDependencies {
  readonly stream: StreamName
  readonly type: AggregateType
  readonly pages: HistoryPages
  readonly deadlines: DeadlineQueue
}

export class EventReader {
  /** The last row that was read. */
  #place = START
  /** The tokens of the last rows, up to and including `place`. */
  #trail = [START.token]
  /** Of the last version that was read, if that is known. */
  #tag: string | undefined
  /** The longest that the caller has taken for an event of the last page. */
  #longestPauseMs = 0
  /** Once the log has lost rows, a tail that was already on its way may hold some of them. */
  #trustsTails = true
  /** The rows that came with the latest change, until the next page is read. */
  #tail: Tail | undefined

  /** Events up to the version `after` are passed over. */
  constructor(
    private readonly dependencies: EventReaderDependencies,
    private readonly watcher: Watcher,
    private after: number,
    private readonly allowPartial: boolean,
  ) {}

  /** Throws a `ReadError`. */
  async *read(): AsyncGenerator<EventOrigin, void> {
    let change = await this.watcher.next()
    if (change && !change.erased) await this.#start(change)
    for (; change && !change.erased; change = await this.#nextChange()) {
      for (let more = change.tag !== this.#tag; more;) {
        const { deadlines } = this.dependencies
        const page = await this.#nextPage(change)
        if (page === undefined) return
        if (page === 'lost') {
          this.#trustsTails = false
          await this.#goBack()
          continue
        }
        this.#longestPauseMs = 0
        for (const row of page.rows) {
          // Only an erasure leaves a row without an answer.
          if (row.answer === null) return
          for (const event of this.#pass(row)) {
            if (this.#hasEnded) return
            const pausedAt = deadlines.clock.now()
            yield event
            this.#longestPauseMs = Math.max(this.#longestPauseMs, deadlines.clock.now() - pausedAt)
          }
        }
        more = page.more
      }
    }
  }

  /** A tail counts only if it arrives during the wait. An older one may have been erased while the caller paused. */
  async #nextChange(): Promise<WatchedReading | undefined> {
    const earlier = this.#latest
    const change = await this.watcher.next()
    this.#tail = this.#trustsTails && change !== earlier ? change?.tail : undefined
    return change
  }

  async #nextPage(change: WatchedReading): Promise<Page<LogRow> | 'lost' | undefined> {
    const { stream, pages } = this.dependencies
    const tail = this.#tail
    this.#tail = undefined
    if (tail?.previousToken === this.#place.token) return { rows: tail.rows, more: false }
    return this.#patiently(() => pages.after(stream, this.#place, change))
  }

  get #latest(): WatchedReading | undefined {
    const { latest } = this.watcher.upstream
    return latest && 'reading' in latest ? latest.reading : undefined
  }

  get #hasEnded(): boolean {
    return this.watcher.isClosed || this.#latest?.erased === true
  }

  /** No row up to `after` rows into the history has a later version than that. */
  async #start({ version }: Reading<unknown>): Promise<void> {
    const { after } = this
    const { stream, pages } = this.dependencies
    if (after > version) throw new ReadError(versionMismatch(stream, after, version))
    const position = after + ((await this.#patiently(() => pages.lastDeletion(stream))) ?? 0)
    const row = position === 0 ? START : await this.#patiently(() => pages.firstRowAfter(stream, position - 1))
    if (row === undefined) return this.#startOver()
    // Otherwise retention has deleted it, and the first page shows what is left, or the id's next life.
    if (row.position === position && row.version <= after) this.#restartAt(row)
  }

  /** The row to start from has gone while the reader opened. If that was only a marker, no event is missed. */
  #startOver(): void {
    if (this.after === 0 || this.watcher.isClosed) return
    if (this.dependencies.type.retention === undefined) return this.#failUnlessClosed()
    this.#meetDeleted()
    this.after = 0
  }

  /** Gives the row's events. */
  #pass(row: LogRow): EventOrigin[] {
    const { stream, type } = this.dependencies
    const isMarker = row.kind === DELETION_MARKER
    const followsDeleted = this.#place.position === 0 && row.position > 1
    if (isMarker || (followsDeleted && placeBefore(row).version > this.after)) this.#meetDeleted()
    if (isMarker) [this.after, this.#tag] = [0, undefined]
    try {
      const gap = isMarker || followsDeleted ? undefined : gapProblem(this.#place, row)
      if (gap !== undefined) throw new Error(gap)
      if (isMarker || followsDeleted) this.#restartAt(row)
      else this.#advanceTo(row)
      if (row.events === null) return []
      this.#tag = tagOf({ version: row.version, versionToken: row.token })
      return row.version > this.after ? eventsOf(type, { ...row, id: stream.id }) : []
    } catch (error) {
      const { outcome, message } = LoadError.from(error, stream)
      if ('refused' in outcome) throw new ReadError({ status: 'not-executed', code: ResultCodes.OUTDATED, message })
      throw new ReadError({ status: 'failed', code: ResultCodes.FAILED, message })
    }
  }

  /** Searches the trail for the last row that the log still has. */
  async #goBack(): Promise<void> {
    const firstPosition = this.#place.position - this.#trail.length + 1
    let [kept, lost] = [-1, this.#trail.length - 1]
    let last: Place | undefined
    while (lost - kept > 1) {
      const middle = Math.floor((kept + lost) / 2)
      const row = firstPosition + middle === 0 ? START : await this.#rowAt(firstPosition + middle)
      if (row?.token === this.#trail[middle]) [kept, last] = [middle, row]
      else lost = middle
    }
    if ((last === undefined || last === START) && (await this.#resumeAfterDeletion())) return
    if (last === undefined) return this.#failUnlessClosed()
    this.#place = placeOf(last)
    this.#trail.length = kept + 1
    this.#tag = undefined
    this.after = Math.min(this.after, last.version)
  }

  /** None of the rows that were read is left. Returns false if retention cannot be the cause. */
  async #resumeAfterDeletion(): Promise<boolean> {
    const { stream, pages, type } = this.dependencies
    const first = await this.#patiently(() => pages.firstRowAfter(stream, 0))
    const isTrimmed = first !== undefined && first.position > this.#place.position
    if (this.watcher.isClosed || (!isTrimmed && type.retention === undefined)) return false
    // During a long pause the aggregate may have been deleted, and its id used anew up to the same position.
    const isSameLife =
      first?.position === this.#place.position + 1 && this.#longestPauseMs < (type.retention?.keepMs ?? Infinity)
    // A marker had no events after it, so the first page shows whether any were missed.
    if (!isSameLife && this.#place.kind !== DELETION_MARKER) this.#meetDeleted()
    this.after = isSameLife ? Math.max(this.after, this.#place.version) : 0
    this.#tag = undefined
    // The log has lost a deletion, so the life after the marker before it is back.
    const isRevived = first?.kind === DELETION_MARKER && first.position < this.#place.position
    this.#restartAt(isRevived ? first : START)
    return true
  }

  #meetDeleted(): void {
    if (!this.allowPartial) throw new ReadError(deleted(this.dependencies.stream, 'events'))
  }

  #advanceTo(row: Place): void {
    this.#place = placeOf(row)
    if (this.#trail.push(row.token) > 2 * TRAIL_ROWS) this.#trail = this.#trail.slice(-TRAIL_ROWS - 1)
  }

  #restartAt(row: Place): void {
    this.#place = placeOf(row)
    this.#trail = [row.token]
  }

  #failUnlessClosed(): void {
    if (this.watcher.isClosed) return
    const message = `The database has lost commands of ${nameOf(this.dependencies.stream)}, further back than this reader can follow. Read its events again from an earlier version.`
    throw new ReadError({ status: 'not-executed', code: ResultCodes.STORE_UNAVAILABLE, message })
  }

  #rowAt(position: number): Promise<StoredRow | undefined> {
    const { stream, pages } = this.dependencies
    return this.#patiently(() => pages.rowAt(stream, position))
  }

  /** Repeats a query until the log answers. Gives nothing if the watcher is closed first. */
  async #patiently<T>(query: () => Promise<T>): Promise<T | undefined> {
    const { deadlines } = this.dependencies
    for (let failures = 1; !this.watcher.isClosed; failures++) {
      try {
        return await this.watcher.unlessClosed(query())
      } catch {
        // The log client has reported it.
        await this.watcher.unlessClosed(deadlines.sleep(backoffMs(deadlines.clock, failures, RETRY_PAUSES)))
      }
    }
    return undefined
  }
}

/** Without the row's payload, which a slow reader would otherwise hold. */
function placeOf({ position, token, version, kind }: ReadPlace): ReadPlace {
  return { position, token, version, kind }
}
