import { MAX_PIPELINE_DEPTH } from '../protocol.ts'

/** Twice the deepest sender's: it refills the places of forwards that it gave up on and that are still open here. */
export const MAX_OPEN_FORWARDS = 2 * MAX_PIPELINE_DEPTH

/** Counts the forwards that one connection's pipelines have read and not yet answered. */
export class OpenForwards {
  /** Each is called when there is room again. */
  readonly watchers = new Set<() => void>()
  #count = 0

  get isFull(): boolean {
    return this.#count >= MAX_OPEN_FORWARDS
  }

  add(): void {
    this.#count++
  }

  remove(): void {
    if (this.#count-- === MAX_OPEN_FORWARDS) for (const watcher of this.watchers) watcher()
  }
}
