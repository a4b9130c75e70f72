import { check } from '../durable/work.ts'
import { until } from '../harness/until.ts'
import { now, type Moves } from './timeline.ts'

const NOTHING_YET = -1

interface Watcher {
  readonly id: string
  readonly feed: AsyncIterableIterator<unknown>
  version: number
}

export interface WatchingCalls {
  /** Waits until each watcher of these accounts has that version, and gives the moves since the last call. */
  catchUp(versions: ReadonlyMap<string, number>): Promise<Moves>
}

/** The open watchers of one process. */
export class Watchers {
  readonly #open: Watcher[] = []
  #moves: Moves = new Map()

  /** `versionOf` also checks the item. */
  add<Item>(id: string, feed: AsyncIterableIterator<Item>, versionOf: (item: Item, previous: number) => number): void {
    const watcher = { id, feed, version: NOTHING_YET }
    this.#open.push(watcher)
    void (async () => {
      for await (const item of feed) this.#move(watcher, versionOf(item, Math.max(watcher.version, 0)))
    })()
  }

  untilAllHaveState(): Promise<void> {
    return until('each watcher has a state', () => this.#open.every(({ version }) => version !== NOTHING_YET))
  }

  readonly catchUp: WatchingCalls['catchUp'] = async (versions) => {
    const concerned = this.#open.filter(({ id }) => versions.has(id))
    await until('the watchers have caught up', () => concerned.every(({ id, version }) => version >= versions.get(id)!))
    const moves = this.#moves
    this.#moves = new Map()
    return moves
  }

  async close(): Promise<void> {
    await Promise.all(this.#open.splice(0).map(({ feed }) => feed.return!()))
  }

  #move(watcher: Watcher, to: number): void {
    const { id, version: from } = watcher
    if (to <= from) check(false, { id, from, to })
    watcher.version = to
    if (from === NOTHING_YET) return
    const moves = this.#moves.get(id) ?? this.#moves.set(id, new Map()).get(id)!
    const move = moves.get(from) ?? moves.set(from, { from, to, at: 0 }).get(from)!
    move.to = Math.max(move.to, to)
    move.at = now()
  }
}
