// Spares an ordered worker the read of all partitions while a caller waits and the log is quiet.
//
// Suppose that the inbox has every row up to a settled order. If the waited row has the very next order, then no other row can
// come before it, and the inbox has every row up to that order too.
import type { FeedRow, FeedShortcut } from '../../ports/partition-feed.ts'
import type { Inbox } from './inbox.ts'
import type { StoreAccess } from './store-access.ts'

/** After a failover the store may use an order again, so a settled order is not trusted for long. */
const TRUSTED_MS = 1000
/** A busy log has no settled order, so it is asked for one only this often. */
const ASK_SPACING_MS = 100

export interface WaitedRow {
  readonly context: string
  readonly partition: number
  /** Set if it is small, and its writer knows its order. */
  readonly row?: FeedRow | undefined
}

export class ReadShortcut {
  #settled: number | undefined
  #trustedUntil = -Infinity
  #nextAskAt = -Infinity

  constructor(
    private readonly port: FeedShortcut,
    private readonly store: StoreAccess,
    private readonly inbox: Inbox,
  ) {}

  /** Gets the waited rows into the inbox, with a full read if need be. */
  async read(waited: readonly WaitedRow[], now: number): Promise<void> {
    const { store, inbox, port } = this
    if (waited.length === 1 && this.#addIfNext(waited[0]!, now)) return
    this.forget()
    if (now < this.#nextAskAt) return store.fill(inbox)
    this.#nextAskAt = now + ASK_SPACING_MS
    const settled = await store.log.call('read partitions', () => port.settledOrder())
    await store.fill(inbox)
    this.#settled = inbox.isBehind ? undefined : settled
    this.#trustedUntil = now + TRUSTED_MS
  }

  /** The inbox has other partitions now. */
  forget(): void {
    this.#settled = undefined
  }

  #addIfNext({ context, partition, row }: WaitedRow, now: number): boolean {
    if (this.#settled === undefined || now >= this.#trustedUntil) return false
    if (row?.order !== this.#settled + 1 || !this.inbox.addNext(context, partition, row)) return false
    this.#settled = row.order
    this.#trustedUntil = now + TRUSTED_MS
    this.#nextAskAt = now
    return true
  }
}
