import type { CheckpointChange, Progress } from '../ports/checkpoint-store.ts'
import { Cursor } from './cursor.ts'
import type { Feed } from './feed.ts'
import type { Retries, Retry } from './retries.ts'
import type { SubscriberParts } from './subscriber-parts.ts'

/** The cursors of the partitions that this node holds, kept in step with the store. */
export class Cursors {
  readonly #byPartition = new Map<number, Cursor>()
  readonly #outOfDate = new Set<Cursor>()
  #isLoading = false

  constructor(
    private readonly parts: SubscriberParts,
    private readonly feed: Feed,
    private readonly retries: Retries,
  ) {}

  get all(): Cursor[] {
    return [...this.#byPartition.values()]
  }

  get(partition: number): Cursor | undefined {
    return this.#byPartition.get(partition)
  }

  add(partition: number): void {
    this.remove(partition)
    const cursor = new Cursor(partition)
    this.#byPartition.set(partition, cursor)
    this.#outOfDate.add(cursor)
  }

  remove(partition: number): void {
    const cursor = this.#byPartition.get(partition)
    if (cursor === undefined) return
    this.markOutOfDate(cursor)
    this.#byPartition.delete(partition)
    this.#outOfDate.delete(cursor)
  }

  markOutOfDate(cursor: Cursor): void {
    if (!this.#holds(cursor)) return
    cursor.isCurrent = false
    this.feed.close(cursor)
    this.retries.forget(cursor)
    this.#outOfDate.add(cursor)
  }

  /** The change has committed. `last` is the retry that made it, if one did. */
  apply(change: CheckpointChange, changed: readonly Cursor[], last?: Retry): void {
    const held = new Map(changed.filter((cursor) => this.#holds(cursor)).map((cursor) => [cursor.partition, cursor]))
    for (const { partition, offset, stamp } of change.checkpoints) held.get(partition)?.restore(offset, stamp + 1)
    for (const id of change.caughtUp) for (const cursor of changed) cursor.setAside.delete(id)
    for (const entry of change.setAside) {
      const cursor = held.get(entry.partition)
      if (cursor === undefined) continue
      cursor.setAside.set(entry.id, entry)
      this.retries.schedule(cursor, entry, last)
    }
  }

  get wantsToLoad(): boolean {
    return !this.#isLoading && this.#outOfDate.size > 0
  }

  /** Reads the cursors that are out of date, and returns them. */
  async load(): Promise<Cursor[]> {
    const asked = [...this.#outOfDate]
    this.#isLoading = true
    const { checkpoints, setAside } = await this.#read(asked).finally(() => (this.#isLoading = false))
    if (checkpoints.length < asked.length)
      throw new Error('Its checkpoints are gone from the store. A restart makes new ones')
    const loaded = new Map(
      asked.filter((cursor) => this.#outOfDate.delete(cursor)).map((cursor) => [cursor.partition, cursor]),
    )
    for (const { partition, offset, stamp, lastOffset } of checkpoints) {
      const cursor = loaded.get(partition)
      if (cursor === undefined) continue
      cursor.restore(offset, stamp)
      cursor.setAside.clear()
      this.feed.open(cursor)
      this.feed.learnOf(cursor, lastOffset)
    }
    for (const entry of setAside) {
      const cursor = loaded.get(entry.partition)
      cursor?.setAside.set(entry.id, entry)
      if (cursor) this.retries.schedule(cursor, entry)
    }
    return [...loaded.values()]
  }

  /** Finds what no commit here has shown: the rows of other writers, and a resume or rebuild on another node. */
  async poll(): Promise<void> {
    if (this.#byPartition.size === 0) return
    for (const { partition, stamp, lastOffset } of (await this.#read(this.all, [])).checkpoints) {
      const cursor = this.#byPartition.get(partition)
      if (cursor?.isFree && stamp > cursor.stamp) this.markOutOfDate(cursor)
      if (cursor) this.feed.learnOf(cursor, lastOffset)
    }
  }

  #holds(cursor: Cursor): boolean {
    return this.#byPartition.get(cursor.partition) === cursor
  }

  #read(cursors: readonly Cursor[], ids?: string[]): Promise<Progress> {
    const { kernel, checkpoints, key } = this.parts
    const partitions = cursors.map(({ partition }) => partition)
    return kernel.log.call('read checkpoints', () => checkpoints.read(key, { partitions, ids }))
  }
}
