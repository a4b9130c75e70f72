import { Queue, type QueueEntry } from '@wow/cluster-core/toolkit'
import { HEAD_BYTES } from '../framing/bounded-bytes.ts'

export const OVER_BUDGET = 'The bodies that are still arriving at this node have reached maxInFlightBytes'

/**
 * Limits the total bytes of partly received bodies and lines. Past the limit, the newest body of the connection that
 * holds the most is refused. So a stalled peer cannot block others, and under overload older bodies still finish.
 */
export class BodyBudget {
  readonly shares = new Set<BudgetShare>()
  bytes = 0

  constructor(private readonly maxBytes: number) {}

  enforce(): void {
    while (this.bytes > this.maxBytes) {
      let largest: BudgetShare | undefined
      for (const share of this.shares) if (share.bytes > (largest?.bytes ?? 0)) largest = share
      const newest = largest!.claims.peek()!
      // A single body may exceed the budget. Otherwise it could never be received.
      if (newest.bytes === this.bytes) return
      newest.release()
      newest.onRefused()
    }
  }
}

/** What one connection holds of the budget. */
export class BudgetShare {
  /** Newest first. */
  readonly claims = new Queue<BudgetClaim>()
  bytes = 0

  constructor(readonly budget: BodyBudget) {
    budget.shares.add(this)
  }

  close(): void {
    while (this.claims.size > 0) this.claims.peek()!.release()
    this.budget.shares.delete(this)
  }
}

/** What one request holds of the budget. */
export class BudgetClaim {
  #bytes = 0
  #entry: QueueEntry<BudgetClaim> | undefined

  /** `onRefused` must drop the bytes. It may be called when any request's claim grows. */
  constructor(
    private readonly share: BudgetShare,
    readonly onRefused: () => void,
  ) {}

  get bytes(): number {
    return this.#bytes
  }

  /** The first bytes of a line are not counted, so a refusal can always name the line's `seq`. */
  resize(bytes: number): void {
    const { share } = this
    if (bytes <= HEAD_BYTES || !share.budget.shares.has(share)) return this.release()
    this.#entry ??= share.claims.unshift(this)
    this.#count(bytes)
    share.budget.enforce()
  }

  release(): void {
    if (this.#entry === undefined) return
    this.share.claims.remove(this.#entry)
    this.#entry = undefined
    this.#count(0)
  }

  #count(bytes: number): void {
    this.share.bytes += bytes - this.#bytes
    this.share.budget.bytes += bytes - this.#bytes
    this.#bytes = bytes
  }
}
