import { errorText, quote } from '@wow/cluster-core/toolkit'
import { Obstacle, outdated } from '../answers.ts'
import type { HistoryPage, HistoryRow, Stream } from '../event-log.ts'
import type { AggregateType } from '../kernel-parts.ts'
import type { LogReader } from '../log/log-reader.ts'
import { copyState } from './copy-data.ts'
import type { AnyEvent } from './evolver.ts'
import { headAt, type Head, type Place } from './head.ts'

const START: Place = { position: 0, version: 0 }

/** What this node knows of one aggregate's committed history. It only ever moves forward. */
export class History {
  head: Head | undefined
  #running: Promise<Head> | undefined
  #next: Promise<Head> | undefined

  constructor(
    private readonly source: { readonly type: AggregateType; readonly stream: Stream; readonly reader: LogReader },
    private readonly onAdvance: (head: Head) => void,
  ) {}

  advance(head: Head): Head {
    if (this.head !== undefined && this.head.position >= head.position) return this.head
    this.head = head
    this.onAdvance(head)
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
    const { reader, stream } = this.source
    try {
      const page = await reader.load({ stream, afterPosition: this.head?.position ?? 0 })
      // The lane may have committed some of these rows meanwhile.
      const known = this.head
      const rows = known && page.rows.length > 0 ? page.rows.filter((row) => row.position > known.position) : page.rows
      if (known === undefined || page.more) return this.advance(await this.#replay(known, { rows, more: page.more }))
      return rows.length === 0 ? known : this.advance(this.#extend(known, rows))
    } catch (error) {
      if (error instanceof Obstacle) throw error
      const message = `The history of ${this.source.type.label} ${quote(stream.id)} cannot be replayed: ${errorText(error)}`
      throw new Obstacle({ status: 'failed', message }, { cause: error })
    } finally {
      this.#running = undefined
    }
  }

  #extend(known: Head, rows: readonly HistoryRow[]): Head {
    const events = (): AnyEvent[] => rows.flatMap((row) => this.#eventsOf(row))
    return headAt(rows.at(-1)!, this.source.type.evolver.applyToShared(known.state, events(), events), known)
  }

  /** Any number of rows, a page at a time, on a state that is frozen only at the end. */
  async #replay(known: Head | undefined, page: HistoryPage): Promise<Head> {
    const { type, reader, stream } = this.source
    let state = known ? copyState(known.state) : type.evolver.initialState()
    let place: Place = known ?? START
    for (;;) {
      for (const row of page.rows) state = type.evolver.applyToOwn(state, this.#eventsOf(row))
      place = page.rows.at(-1) ?? place
      if (!page.more) return headAt(place, state, undefined)
      page = await reader.load({ stream, afterPosition: place.position })
    }
  }

  /** Stops at anything that only newer code can read. */
  #eventsOf(row: HistoryRow): AnyEvent[] {
    const { aggregate } = this.source.type
    if (row.revision > aggregate.revision) throw this.#unreadable(`revision ${row.revision}`)
    if (row.kind !== 'command') throw this.#unreadable(`a row of the kind ${quote(row.kind)}`)
    const events = row.events === null ? [] : (JSON.parse(row.events) as AnyEvent[])
    for (const { type } of events)
      if (!Object.hasOwn(aggregate.events, type)) throw this.#unreadable(`the event ${quote(type)}`)
    return events
  }

  #unreadable(what: string): Obstacle {
    const { label, aggregate } = this.source.type
    return new Obstacle(
      outdated(
        `The history of this ${label} holds ${what}, which this node's code (revision ${aggregate.revision}) does not know`,
      ),
    )
  }
}
