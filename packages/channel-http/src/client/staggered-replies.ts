import type { Clock, Reply } from '@wow/cluster-core'
import type { PendingForward } from './pending-forward.ts'

/** With fewer open forwards, the extra write costs more than staggering gains. */
const MIN_GROUP = 4

/**
 * Keeps both nodes busy. Callers that each await a reply tend to synchronize: all their forwards go in one write, and
 * the nodes take turns being idle. So one turn of the event loop resolves at most half of the open forwards. The peer
 * then works on those callers' next forwards while the other half is resolved.
 */
export class StaggeredReplies {
  /** Undefined until this turn starts to stagger. */
  #leftThisTurn: number | undefined
  #held: { readonly forward: PendingForward; readonly reply: Reply }[] = []

  constructor(private readonly clock: Clock) {}

  add(forward: PendingForward, reply: Reply, othersOpen: number): void {
    if (this.#leftThisTurn === undefined) {
      if (othersOpen < MIN_GROUP) return forward.resolve(reply)
      this.#leftThisTurn = Math.max(MIN_GROUP, (othersOpen + 1) >> 1)
      this.clock.defer(this.#nextTurn)
    }
    if (this.#leftThisTurn-- > 0) return forward.resolve(reply)
    forward.cancelTimeout()
    this.#held.push({ forward, reply })
  }

  readonly #nextTurn = (): void => {
    this.#leftThisTurn = undefined
    for (const { forward, reply } of this.#held.splice(0)) forward.resolve(reply)
  }
}
