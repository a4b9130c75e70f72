import { LoadError } from '../data/outcomes.ts'
import type { Stream } from '../ports/rows.ts'
import type { Head } from './head.ts'
import type { CacheGeneration } from './state-cache.ts'
import type { StateLoader } from './state-loader.ts'

/**
 * What this node knows of one aggregate's committed history. It is only a good guess: the log may have newer rows, or
 * may have lost its newest. An append or a `refresh` finds that out.
 */
export class History {
  #head: Head | undefined
  #cache: CacheGeneration | undefined
  #refreshing: Promise<Head> | undefined
  #nextRefresh: Promise<Head> | undefined

  constructor(
    readonly stream: Stream,
    private readonly loader: StateLoader,
    private readonly cacheKey: string,
  ) {}

  get head(): Head | undefined {
    return this.#head
  }

  /** Only the holder of the lease has a cache. Without one, the state lasts only as long as this object. */
  useCache(cache: CacheGeneration | undefined): void {
    this.#cache = cache
    this.#head ??= cache?.get(this.cacheKey)
  }

  /** Takes a head that was derived from `base`. If another head has replaced `base` meanwhile, the later of the two stays. */
  update(head: Head, base: Head | undefined, fromPosition = base?.position ?? 0): Head {
    if (head === this.#head || (this.#head !== base && this.#head!.position >= head.position)) return head
    this.#head = head
    this.#cache?.set(this.cacheKey, head)
    this.loader.saveSnapshotIfDue(this.stream, head, fromPosition)
    return head
  }

  /**
   * Resolves with the head as the log had it at some moment after this call. A load that is under way may have missed
   * a commit, so later callers share the next one. Rejects with a `LoadError`.
   */
  refresh(): Promise<Head> {
    if (this.#refreshing === undefined) return (this.#refreshing = this.#refresh())
    const startNext = (): Promise<Head> => {
      this.#nextRefresh = undefined
      return this.refresh()
    }
    return (this.#nextRefresh ??= this.#refreshing.then(startNext, startNext))
  }

  /** The head at the given version, or the latest if the aggregate has not reached it. It is not kept. */
  async loadPast(version: number): Promise<Head> {
    return (await this.loader.load(this.stream, version)).head
  }

  async #refresh(): Promise<Head> {
    const known = this.#head
    try {
      const caughtUp = known && (await this.loader.catchUp(this.stream, known, () => this.#head!))
      if (caughtUp) return this.update(caughtUp, known)
      const { head, fromPosition } = await this.loader.load(this.stream)
      return this.update(head, known, fromPosition)
    } catch (error) {
      throw LoadError.from(error, this.stream)
    } finally {
      this.#refreshing = undefined
    }
  }
}
