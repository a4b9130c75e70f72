import type { Watcher } from './watcher.ts'

const DONE = { done: true, value: undefined } as const

/**
 * Opens its watcher at the first `next`, and closes it however the loop ends. A generator alone would not do: its `return`
 * waits behind a `next` that may never end.
 */
export class WatchIterator<Item> implements AsyncIterableIterator<Item> {
  #watcher: Watcher | undefined
  #items: AsyncIterator<Item, void> | undefined
  #hasEnded = false

  constructor(
    private readonly open: () => Watcher | undefined,
    private readonly read: (watcher: Watcher) => AsyncIterator<Item, void>,
  ) {}

  [Symbol.asyncIterator](): this {
    return this
  }

  async next(): Promise<IteratorResult<Item>> {
    let result: IteratorResult<Item> = DONE
    try {
      if (!this.#hasEnded) this.#watcher ??= this.open()
      if (this.#watcher) result = await (this.#items ??= this.read(this.#watcher)).next()
      return result
    } finally {
      if (result.done) void this.return()
    }
  }

  async return(): Promise<IteratorResult<Item>> {
    this.#hasEnded = true
    this.#watcher?.close()
    return DONE
  }
}
