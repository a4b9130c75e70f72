// The rows that one worker has read but not yet taken.
//
// An ordered inbox reads all its partitions as of one moment, and merges them by `order`. If a command was sent after
// another had committed, a read that has the later one sees the earlier one too: among its rows, or in the rest of a
// partition. So a row is released only once a read has seen it, and no partition has a rest that starts before it.
import { TOMBSTONE } from '../../data/row-kinds.ts'
import { bytesOf } from '../../log/rows.ts'
import type { CheckpointProgress } from '../../ports/checkpoint-store.ts'
import type { FeedPage, FeedRequest, FeedRow } from '../../ports/partition-feed.ts'
import type { LossCheck } from './loss-check.ts'

const MAX_PAGE_ROWS = 8192
/** For a row that this node has committed, if the store does not tell its order. */
export const UNKNOWN_ORDER = 0
/** At the end of the log most partitions have nothing new, so each may take this many times its share of a page. */
const LIVE_QUOTA_FACTOR = 4
const ASSUMED_ROW_BYTES = 512
const MAX_RECENT_ERASURES = 64

export interface InboxItem {
  readonly slot: number
  row: FeedRow
  /** The row's own, unless an earlier row of its partition has a higher one. */
  readonly order: number
}

/** The partition of one slot. */
interface Source {
  readonly slot: number
  readonly context: string
  readonly partition: number
  /** The same for all sources of that partition. */
  readonly key: string
  /** The offset and the order of the last row that came in. */
  reached: number
  order: number
  /** The last offset that a read has seen, or has shown to be in the log. An ordered inbox releases no row past it. */
  seen: number
  /** What is known to follow. */
  rest: FeedPage['rest']
  /** The last offset that this node has committed, until a read has seen it. It is for an ordered inbox's status. */
  announced: number
  /** Rows that an ordered inbox cannot release yet. */
  waiting: InboxItem[]
  /** The ids that were erased last. Their rows may still be on their way, as they were before the erasure. */
  erased?: string[]
}

export interface KeyedRequest extends FeedRequest {
  readonly key: string
}

function partitionKey(context: string, partition: number): string {
  return `${partition} ${context}`
}

export class Inbox {
  /** Set once a read has shown that the log has lost rows which came in here. The worker must then start anew. */
  loss: Error | undefined
  readonly #sources = new Map<number, Source>()
  /** The sources that have a rest. */
  readonly #behind = new Set<Source>()
  /** The contexts that may have rows which no read has seen. */
  readonly #contextsWithNews = new Set<string>()
  #released: InboxItem[] = []
  #next = 0
  #releasedBytes = 0
  #waitingBytes = 0
  #rowBytes = ASSUMED_ROW_BYTES

  /** `maxBytes` is this worker's share of the node's budget. A page takes up to half of it. */
  constructor(
    private readonly isOrdered: boolean,
    private readonly maxBytes: () => number,
    private readonly lossCheck: LossCheck,
  ) {}

  get size(): number {
    return this.#released.length - this.#next
  }

  /** The log is known to have rows that are not here yet. */
  get isBehind(): boolean {
    return this.#behind.size > 0
  }

  get hasNews(): boolean {
    return this.#contextsWithNews.size > 0
  }

  get hasRoom(): boolean {
    return this.size < MAX_PAGE_ROWS / 2 && this.#releasedBytes < this.maxBytes() / 4
  }

  get pageBytes(): number {
    return this.maxBytes() / 2
  }

  peek(): InboxItem | undefined {
    return this.#released[this.#next]
  }

  shift(): InboxItem {
    const item = this.#released[this.#next++]!
    this.#releasedBytes -= bytesOf(item.row)
    if (2 * this.#next >= this.#released.length) this.#keepReleased(this.#released.slice(this.#next))
    return item
  }

  add(slot: number, context: string, { partition, offset, lastOffset, nextTime }: CheckpointProgress): void {
    const key = partitionKey(context, partition)
    const source = {
      slot,
      context,
      partition,
      key,
      reached: offset,
      order: -Infinity,
      seen: offset,
      rest: undefined,
      announced: 0,
      waiting: [],
    }
    this.#sources.set(slot, source)
    if (lastOffset > offset) this.#setRest(source, { order: -Infinity, time: nextTime!, lastOffset })
    this.#contextsWithNews.add(context)
  }

  remove(slots: ReadonlySet<number>): void {
    for (const slot of slots) {
      const source = this.#sources.get(slot)!
      this.#dropWaiting(source)
      this.#setRest(source, undefined)
      this.#sources.delete(slot)
      this.lossCheck.forget(slot)
    }
    this.#replaceReleased((items) => items.filter(({ slot }) => !slots.has(slot)))
  }

  noteNews(context: string): void {
    this.#contextsWithNews.add(context)
  }

  /** Rows that this node has just committed. They need not be read, if they come next and there is room. */
  push(slot: number, rows: readonly FeedRow[]): void {
    const source = this.#sources.get(slot)
    const [first, last] = [rows[0]!, rows.at(-1)!]
    if (source === undefined || last.offset <= source.reached) return
    const comesNext = first.offset === source.reached + 1 && source.rest === undefined
    if (comesNext && this.#takesPushed(first) && !this.lossCheck.isDue(slot)) this.#addRows(source, rows)
    else if (this.isOrdered) source.announced = last.offset
    else this.#setRest(source, { order: Infinity, time: first.time, ...source.rest, lastOffset: last.offset })
  }

  /** The aggregate has been erased, so its rows here are blanked as those in the log are. */
  blank(slot: number, id: string): void {
    const source = this.#sources.get(slot)
    if (source) source.erased = [...(source.erased ?? []), id].slice(-MAX_RECENT_ERASURES)
    if (source?.waiting.some(({ row }) => row.id === id)) this.#dropWaiting(source)
    this.#replaceReleased((items) =>
      items.map((item) => (item.slot === slot && item.row.id === id ? { ...item, row: blanked(item.row) } : item)),
    )
  }

  /** What to read now, the oldest first. Without room it asks for no rows, which still shows how far behind it is. */
  beginRead(): KeyedRequest[] {
    const sources = [...this.#sources.values()]
    const asked = this.isOrdered
      ? sources
      : sources.filter((source) => source.rest !== undefined || this.#contextsWithNews.has(source.context))
    this.#contextsWithNews.clear()
    if (this.#waitingBytes > 2 * this.pageBytes) for (const source of sources) this.#dropWaiting(source)
    if (this.isBehind) asked.sort((a, b) => compare(a.rest?.order ?? Infinity, b.rest?.order ?? Infinity))
    // Half of a page is shared evenly, and half by how far behind each partition is.
    const halfPage = this.hasRoom ? Math.min(MAX_PAGE_ROWS, this.pageBytes / this.#rowBytes) / 2 : 0
    const evenShare = (this.isBehind ? 1 : LIVE_QUOTA_FACTOR) / asked.length
    let totalLag = 1
    for (const source of this.#behind) totalLag += lagOf(source)
    const requests: KeyedRequest[] = []
    // Rows that wait count towards the page once they fill half of one, so that they do not pile up.
    const excess = Math.max(this.#waitingBytes / this.#rowBytes - halfPage, 0)
    let rowsLeft = this.hasRoom ? Math.max(2 * halfPage - excess, 1) : Infinity
    this.lossCheck.beginRead(this.pageBytes)
    for (const source of asked) {
      const { slot, key, context, partition, reached, rest, waiting } = source
      // Where a partition's rest starts does not change, so it is asked again only when the page has room for its rows.
      if (rowsLeft <= 0 && Number.isFinite(rest?.order)) continue
      const wanted = Math.ceil(halfPage * (evenShare + lagOf(source) / totalLag))
      const maxRows = Math.max(wanted - waiting.length, Math.sign(wanted))
      rowsLeft -= Math.min(maxRows, lagOf(source))
      const overlap = this.lossCheck.overlapFor(slot)
      requests.push({ key, context, partition, afterOffset: reached - overlap, maxRows: maxRows + overlap })
    }
    return requests
  }

  /** The pages may start earlier than this inbox has asked, since a read can serve several inboxes. */
  endRead(pageOf: (key: string) => (FeedPage & { readonly afterOffset: number }) | undefined): void {
    let isComplete = true
    for (const source of this.#sources.values()) {
      const page = pageOf(source.key)
      if (page === undefined || page.afterOffset > source.reached) {
        isComplete &&= source.rest !== undefined
        continue
      }
      const lostOffset = this.lossCheck.findLoss(source.slot, page)
      if (lostOffset !== undefined) {
        this.loss = new Error(
          `the log has lost offset ${lostOffset} of partition ${source.partition} of "${source.context}"`,
        )
        return
      }
      const firstNew = page.rows.findIndex(({ offset }) => offset > source.reached)
      if (firstNew >= 0) this.#addRows(source, page.rows.slice(firstNew))
      const rest = page.rest && page.rest.lastOffset > source.reached ? page.rest : undefined
      // A push during the read may have shown a row that the read has missed.
      if (rest === undefined && lagOf(source) > 0) this.noteNews(source.context)
      this.#setRest(source, rest)
      source.seen = page.rest?.lastOffset ?? page.rows.at(-1)?.offset ?? page.afterOffset
      if (!this.hasNews) source.announced = 0
    }
    if (this.isOrdered && isComplete) this.#release()
  }

  /** Adds a row before which the log is known to have no other that is missing here. Returns false if it does not fit. */
  addNext(context: string, partition: number, row: FeedRow): boolean {
    const key = partitionKey(context, partition)
    const sources = [...this.#sources.values()].filter((source) => source.key === key)
    if (this.isBehind || !this.hasRoom || sources.some(({ reached }) => reached < row.offset - 1)) return false
    for (const source of sources) {
      if (source.reached < row.offset) this.#addRows(source, [row])
      source.seen = Math.max(source.seen, row.offset)
    }
    this.#release(sources)
    return true
  }

  /** For the status. */
  knownEnd(slot: number): { readonly lastOffset: number; readonly nextTime: number | undefined } | undefined {
    const source = this.#sources.get(slot)
    const nextTime = source?.waiting[0]?.row.time ?? source?.rest?.time
    return source && { lastOffset: Math.max(source.rest?.lastOffset ?? source.reached, source.announced), nextTime }
  }

  #takesPushed({ order }: FeedRow): boolean {
    if (this.isOrdered) return order !== UNKNOWN_ORDER && this.#waitingBytes < this.pageBytes / 2
    // While a partition is behind, pushed rows must leave room for its reads.
    return this.isBehind ? this.hasRoom : this.size < MAX_PAGE_ROWS && this.#releasedBytes < this.pageBytes
  }

  #addRows(source: Source, rows: readonly FeedRow[]): void {
    let bytes = 0
    for (const given of rows) {
      const row = source.erased?.includes(given.id) ? blanked(given) : given
      source.order = Math.max(source.order, row.order)
      ;(this.isOrdered ? source.waiting : this.#released).push({ slot: source.slot, row, order: source.order })
      bytes += bytesOf(row)
    }
    source.reached = rows.at(-1)!.offset
    this.lossCheck.noteLastRow(source.slot, rows.at(-1)!)
    if (this.isOrdered) this.#waitingBytes += bytes
    else this.#releasedBytes += bytes
    this.#rowBytes += (bytes / rows.length - this.#rowBytes) / 16
  }

  #release(sources: Iterable<Source> = this.#sources.values()): void {
    let limit = Infinity
    for (const { order, rest } of this.#behind) limit = Math.min(limit, Math.max(order, rest!.order))
    const items: InboxItem[] = []
    for (const { waiting, seen } of sources) {
      if (waiting.length === 0) continue
      const count = waiting.findIndex(({ order, row }) => order > limit || row.offset > seen)
      for (const item of waiting.splice(0, count < 0 ? Infinity : count)) items.push(item)
    }
    // The sort is stable, so the rows of one partition keep their order.
    for (const item of items.sort((a, b) => a.order - b.order)) {
      this.#waitingBytes -= bytesOf(item.row)
      this.#releasedBytes += bytesOf(item.row)
      this.#released.push(item)
    }
  }

  /** They will be read again. */
  #dropWaiting(source: Source): void {
    const first = source.waiting[0]
    if (first === undefined) return
    const { order, row } = first
    this.#setRest(source, { order, time: row.time, lastOffset: source.rest?.lastOffset ?? source.reached })
    for (const item of source.waiting.splice(0)) this.#waitingBytes -= bytesOf(item.row)
    source.reached = row.offset - 1
    this.lossCheck.forget(source.slot)
    source.order = order
  }

  #setRest(source: Source, rest: FeedPage['rest']): void {
    if (rest !== undefined) this.#behind.add(source)
    else if (source.rest !== undefined) this.#behind.delete(source)
    source.rest = rest
  }

  #replaceReleased(change: (items: InboxItem[]) => InboxItem[]): void {
    this.#keepReleased(change(this.#released.slice(this.#next)))
    this.#releasedBytes = this.#released.reduce((sum, { row }) => sum + bytesOf(row), 0)
  }

  #keepReleased(items: InboxItem[]): void {
    this.#released = items
    this.#next = 0
  }
}

export function blanked(row: FeedRow): FeedRow {
  return row.kind === TOMBSTONE ? row : { ...row, events: null, meta: null, trace: null, isBlanked: true }
}

function lagOf({ rest, reached }: Source): number {
  return rest === undefined ? 0 : rest.lastOffset - reached
}

/** Unlike a subtraction, this works for two infinities. */
function compare(a: number, b: number): number {
  return a < b ? -1 : Number(a > b)
}
