import { errorText, quote } from '@wow/cluster-core/toolkit'
import { Obstacle } from '../answers.ts'
import type { HistoryRow } from '../event-log.ts'
import { copyState } from './copy-data.ts'
import type { AnyEvent } from './evolver.ts'
import { erasedHead, headAt, TOMBSTONE, type Head } from './head.ts'
import { coldStart, eventsOf, replay, type HistorySource, type ReplayStart } from './replay.ts'

/** What this node knows of one aggregate's committed history. It only ever moves forward. */
export class History {
  head: Head | undefined
  #running: Promise<Head> | undefined
  #next: Promise<Head> | undefined

  constructor(
    private readonly source: HistorySource,
    private readonly onAdvance: (head: Head) => void,
  ) {}

  /** `fromPosition` is how far the state was known before, here or in a snapshot. */
  advance(head: Head, fromPosition = this.head?.position ?? 0): Head {
    if (this.head !== undefined && this.head.position >= head.position) return this.head
    this.head = head
    this.onAdvance(head)
    const { parts, type, stream } = this.source
    if (type.snapshotTag !== undefined && !head.erased) parts.snapshots.consider({ type, stream, head }, fromPosition)
    return head
  }

  /**
   * Resolves with a head that holds all that had committed when it was called. A load that is under way may have
   * missed some of that, so callers share the next one. Rejects with an `Obstacle`.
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
    const { parts, type, stream } = this.source
    try {
      if (this.head === undefined) return await this.#replay(await coldStart(this.source))
      const page = await parts.reader.load({ stream, afterPosition: this.head.position })
      // The lane may have committed some of these rows meanwhile.
      const known = this.head
      const rows = page.rows.filter((row) => row.position > known.position)
      if (page.more) return await this.#replay({ ...known, state: copyState(known.state), page: { rows, more: true } })
      return rows.length === 0 ? known : this.advance(this.#extend(known, rows))
    } catch (error) {
      if (error instanceof Obstacle) throw error
      const message = `The history of ${type.label} ${quote(stream.id)} cannot be replayed: ${errorText(error)}`
      throw new Obstacle({ status: 'failed', message }, { cause: error })
    } finally {
      this.#running = undefined
    }
  }

  async #replay(start: ReplayStart): Promise<Head> {
    return this.advance(await replay(this.source, start), start.position)
  }

  #extend(known: Head, rows: readonly HistoryRow[]): Head {
    const { type } = this.source
    if (rows.at(-1)!.kind === TOMBSTONE) return erasedHead(rows.at(-1)!, type.evolver)
    const events = (): AnyEvent[] => rows.flatMap((row) => eventsOf(type, row))
    return headAt(rows.at(-1)!, type.evolver.applyToShared(known.state, events(), events), known)
  }
}
