import type { HistoryPage, HistoryRow } from '../event-log.ts'
import { copyState } from './copy-data.ts'
import type { AnyEvent } from './evolver.ts'
import { headAt, type Head } from './head.ts'
import {
  explainFailure,
  follows,
  isPlainContinuation,
  load,
  replay,
  reportRewind,
  type HistorySource,
} from './replay.ts'
import { eventsOf } from './stored-events.ts'

/** So few rows are applied to the shared state at once. More are replayed on a copy, with pauses. */
const FEW_ROWS = 32

/**
 * What this node knows of one aggregate's committed history. It is only a good guess: the log may have newer rows, or
 * have lost the newest. Appends and `refresh` find that out.
 */
export class History {
  head: Head | undefined
  #running: Promise<Head> | undefined
  #next: Promise<Head> | undefined

  constructor(
    private readonly source: HistorySource,
    private readonly onChange: (head: Head) => void,
  ) {}

  /**
   * Takes a head that was made while `known` was the current one. If the current one has changed since, the later of
   * the two stays. `fromPosition` is how far the state was known before, here or in a snapshot.
   */
  update(head: Head, known: Head | undefined, fromPosition = known?.position ?? 0): Head {
    if (head === this.head || (this.head !== known && this.head!.position >= head.position)) return head
    this.head = head
    this.onChange(head)
    const { parts, type, stream } = this.source
    if (type.snapshotTag !== undefined && !head.erased) parts.snapshots.consider({ type, stream, head }, fromPosition)
    return head
  }

  /**
   * Resolves with the head as the log had it at some moment after this call. A load that is under way may have missed
   * a commit, so callers share the next one. Rejects with an `Obstacle`.
   */
  refresh(): Promise<Head> {
    if (this.#running === undefined) return (this.#running = this.#catchUp())
    const startNext = (): Promise<Head> => {
      this.#next = undefined
      return this.refresh()
    }
    return (this.#next ??= this.#running.then(startNext, startNext))
  }

  async #catchUp(): Promise<Head> {
    const { source, head: known } = this
    try {
      if (known !== undefined) {
        const page = await source.parts.reader.load({ stream: source.stream, afterPosition: known.position })
        const head = follows(page, known) ? await this.#extend(known, page) : undefined
        if (head !== undefined) return this.update(head, known)
        reportRewind(source)
      }
      const { head, fromPosition } = await load(source)
      return this.update(head, known, fromPosition)
    } catch (error) {
      throw explainFailure(source, error)
    } finally {
      this.#running = undefined
    }
  }

  /** Gives nothing if the log loses rows meanwhile. */
  #extend(known: Head, page: HistoryPage): Head | Promise<Head | undefined> {
    // The lane may have committed some of these rows meanwhile.
    const applied = page.rows.findIndex(({ token }) => token === this.head!.token) + 1
    const start = applied > 0 ? this.head! : known
    const rows = page.rows.slice(applied)
    if (page.more || rows.length > FEW_ROWS || !isPlainContinuation(rows, start))
      return replay(this.source, { ...start, state: copyState(start.state), page: { rows, more: page.more } })
    return rows.length === 0 ? start : this.#apply(start, rows)
  }

  #apply(start: Head, rows: readonly HistoryRow[]): Head {
    const { type, stream } = this.source
    const events = (): AnyEvent[] => rows.flatMap((row) => eventsOf(type, stream.id, row))
    return headAt(rows.at(-1)!, type.evolver.applyToShared(start.state, events(), events), start)
  }
}
