import type { RowPlace } from '../data/outcomes.ts'
import type { Cursor } from '../subscriptions/cursor.ts'
import type { SubscriberParts } from '../subscriptions/subscriber-parts.ts'
import { handlingOf } from './handling.ts'
import type { Handled, WaitRequest } from './signals.ts'

const MAX_WATCHES = 65_536

interface Watch {
  readonly request: WaitRequest
  readonly place: RowPlace
  readonly until: number
}

/** The waits that one subscription's work on this node can end. Each is signalled to the node that waits. */
export class Watches {
  size = 0
  readonly #byCursor = new Map<Cursor, Watch[]>()

  constructor(private readonly parts: SubscriberParts) {}

  has(cursor: Cursor): boolean {
    return this.#byCursor.has(cursor)
  }

  /** False if there is no room for it. */
  add(cursor: Cursor, request: WaitRequest, place: RowPlace): boolean {
    if (this.size >= MAX_WATCHES) return false
    const { clock, settings } = this.parts.kernel
    const watch = { request, place, until: clock.now() + Math.min(request.timeoutMs, settings.forwardTimeoutMs) }
    if (this.#signalIfOver(cursor, watch)) return true
    const watches = this.#byCursor.get(cursor) ?? []
    watches.push(watch)
    this.#byCursor.set(cursor, watches)
    this.size++
    return true
  }

  check(cursor: Cursor): void {
    this.#keep(cursor, (watch) => !this.#signalIfOver(cursor, watch))
  }

  forget(cursor: Cursor): void {
    this.#keep(cursor, () => false)
  }

  expire(): void {
    const now = this.parts.kernel.clock.now()
    for (const cursor of this.#byCursor.keys()) this.#keep(cursor, ({ until }) => until > now)
  }

  #signalIfOver(cursor: Cursor, { request: { node, wait }, place }: Watch): boolean {
    const handling = cursor.isCurrent ? handlingOf(place, cursor.offset, cursor.setAside.get(place.id)) : 'pending'
    if (handling === 'pending') return false
    const { kernel, subscription } = this.parts
    const signal: Handled = {
      kind: 'handled',
      node,
      wait,
      subscription: subscription.name,
      handled: handling === 'handled',
    }
    kernel.cluster.signal(node, signal)
    return true
  }

  #keep(cursor: Cursor, isWanted: (watch: Watch) => boolean): void {
    const watches = this.#byCursor.get(cursor)
    if (watches === undefined) return
    const kept = watches.filter(isWanted)
    this.size -= watches.length - kept.length
    if (kept.length > 0) this.#byCursor.set(cursor, kept)
    else this.#byCursor.delete(cursor)
  }
}
