import type { ClusterChannelError, OutgoingForward, Reservation } from './ports/channel.ts'
import { Queue, type QueueEntry } from './queue.ts'
import type { Reply } from './wire.ts'

/** Sends a forward that has a slot, and calls the queue's `free` exactly once when that slot is no longer used. */
export type Transmit = (forward: OutgoingForward) => Promise<Reply>

interface Waiter {
  grant(): void
  fail(error: ClusterChannelError): void
}

/** The slots for forwards to one peer, handed out in order of arrival. Every channel builds its `reserve` on this. */
export class ReservationQueue {
  readonly #waiters = new Queue<Waiter>()
  #capacity: number
  #taken = 0

  constructor(
    capacity: number,
    readonly transmit: Transmit,
  ) {
    this.#capacity = capacity
  }

  get taken(): number {
    return this.#taken
  }

  get waiting(): number {
    return this.#waiters.size
  }

  reserve(): Reservation {
    if (this.#taken >= this.#capacity) return new QueuedReservation(this, this.#waiters)
    this.#taken++
    return new QueuedReservation(this, undefined)
  }

  free(): void {
    this.#taken--
    this.#grant()
  }

  /** Slots that are in use are not taken away. */
  resize(capacity: number): void {
    this.#capacity = capacity
    this.#grant()
  }

  failWaiting(error: ClusterChannelError): void {
    while (this.#waiters.size > 0) this.#waiters.shift()!.fail(error)
  }

  #grant(): void {
    while (this.#waiters.size > 0 && this.#taken < this.#capacity) {
      this.#taken++
      this.#waiters.shift()!.grant()
    }
  }
}

class QueuedReservation implements Reservation {
  readonly turn: Promise<void> | undefined
  #hasSlot: boolean
  #entry: QueueEntry<Waiter> | undefined

  constructor(
    private readonly slots: ReservationQueue,
    private readonly waiters: Queue<Waiter> | undefined,
  ) {
    this.#hasSlot = waiters === undefined
    this.turn =
      waiters &&
      new Promise((resolve, fail) => {
        const grant = (): void => {
          this.#hasSlot = true
          resolve()
        }
        this.#entry = waiters.push({ grant, fail })
      })
  }

  send(forward: OutgoingForward): Promise<Reply> {
    if (!this.#hasSlot)
      throw new Error('Call send only once on a reservation, after its turn has come and before release')
    this.#hasSlot = false
    return this.slots.transmit(forward)
  }

  release(): void {
    if (this.#entry) this.waiters?.remove(this.#entry)
    if (!this.#hasSlot) return
    this.#hasSlot = false
    this.slots.free()
  }
}
