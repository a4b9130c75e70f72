import type { OutgoingForward, Reply, Reservation } from '@wow/cluster-core'
import { quote, ReservationQueue, type Transmit } from '@wow/cluster-core/toolkit'
import { parseAddress } from '../address.ts'
import type { Environment } from '../environment.ts'
import { Backlog } from './backlog.ts'
import { Connections } from './connections.ts'
import { channelError, type Failure } from './failures.ts'
import { PendingForward } from './pending-forward.ts'
import { SignalSender } from './signal-sender.ts'

const CLOSED: Failure = { reason: 'this channel is closed' }

/** Reports when the last reservation is freed, even if it was never used. */
class Reservations extends ReservationQueue {
  constructor(
    capacity: number,
    transmit: Transmit,
    private readonly onAllFree: () => void,
  ) {
    super(capacity, transmit)
  }

  override free(): void {
    super.free()
    if (this.taken === 0) this.onAllFree()
  }
}

/** The client's state for one address. Its reservations, backlog and signals outlive each connection. */
export class Peer {
  readonly signals: SignalSender
  readonly #backlog: Backlog
  readonly #reservations: Reservations
  readonly #connections: Connections
  #connecting: PromiseWithResolvers<void> | undefined
  #state: 'in-use' | 'forgotten' | 'closed' = 'in-use'
  #onAllClosed: (() => void) | undefined

  /** `onUnused` is called when it has no connection, reservation or signal. */
  constructor(
    private readonly address: string,
    private readonly environment: Environment,
    private readonly onUnused: () => void,
  ) {
    const { pipelineDepth, streams } = environment.settings
    this.#reservations = new Reservations(
      pipelineDepth || streams,
      (forward) => this.#send(forward),
      () => this.#releaseIfUnused(),
    )
    this.#backlog = new Backlog(environment, (forward) => this.#offer(forward))
    this.#connections = new Connections(address, environment, this.#backlog, {
      onReady: (capacity) => this.#onReady(capacity),
      onUnreachable: (failure) => this.#failWaiting(failure),
      onClosed: () => {
        if (this.#connections.isEmpty) this.#onAllClosed?.()
        this.#releaseIfUnused()
      },
    })
    const isInUse = (): boolean => this.#state === 'in-use'
    this.signals = new SignalSender(
      address,
      environment,
      this.#connections,
      isInUse,
      () => this.#dial(),
      () => this.#releaseIfUnused(),
    )
  }

  get isConnected(): boolean {
    return this.#connections.isReady
  }

  async connect(): Promise<void> {
    if (this.#state === 'forgotten') this.#state = 'in-use'
    if (this.isConnected) return
    const { promise } = (this.#connecting ??= Promise.withResolvers())
    this.#dial()
    return promise
  }

  reserve(): Reservation {
    const reservation = this.#reservations.reserve()
    const silence = reservation.turn && this.#connections.checkSilence()
    if (silence) {
      // The caller may release the reservation without awaiting `turn`. Avoid an unhandled rejection.
      reservation.turn!.catch(() => {})
      this.#failWaiting(silence)
    }
    return reservation
  }

  /** Moves to a new connection without failing any forward. */
  reconnect(): void {
    this.#connections.retire()
  }

  forget(): void {
    if (this.#state === 'in-use') this.#state = 'forgotten'
    this.signals.flush()
    this.#releaseIfUnused()
  }

  /** Fails every forward that is not written yet, and all later ones, as unsent. */
  stopSending(): void {
    this.#state = 'closed'
    this.signals.close()
    this.#connections.drain(CLOSED)
    this.#failWaiting(CLOSED)
  }

  /** Waits for the replies to written forwards until `deadline`, and then destroys the connections. */
  async close(deadline: number): Promise<void> {
    if (!this.signals.isFlushed) await this.signals.finish(deadline)
    this.stopSending()
    if (this.#connections.isEmpty) return
    await this.environment.deadlines.within(deadline, new Promise<void>((resolve) => (this.#onAllClosed = resolve)))
    this.#connections.destroy(CLOSED)
  }

  #onReady(capacity: number): void {
    this.#reservations.resize(capacity)
    this.#connecting?.resolve()
    this.#connecting = undefined
    this.#backlog.flush()
    this.signals.flush()
  }

  #failWaiting(failure: Failure): void {
    const error = channelError(`Cannot connect to ${this.address}`, failure, true)
    this.#connecting?.reject(error)
    this.#connecting = undefined
    this.#reservations.failWaiting(error)
    this.#backlog.fail(failure)
    this.signals.onUnreachable()
    this.#releaseIfUnused()
  }

  #dial(): void {
    const failure = this.#state === 'closed' ? CLOSED : this.#connections.checkSilence()
    if (failure) return this.#failWaiting(failure)
    if (parseAddress(this.address)?.port === undefined) {
      return this.#failWaiting({ reason: `${quote(this.address)} is not a host:port` })
    }
    this.#connections.dial()
  }

  #send(outgoing: OutgoingForward): Promise<Reply> {
    const forward = new PendingForward(outgoing, this.address, this.environment, this.#onSettled)
    this.#backlog.add(forward)
    return forward.reply
  }

  readonly #onSettled = (forward: PendingForward): void => {
    this.#backlog.remove(forward)
    this.#reservations.free()
  }

  #offer(forward: PendingForward): boolean {
    if (this.#connections.isReady) return this.#connections.offer(forward)
    this.#dial()
    return false
  }

  #releaseIfUnused(): void {
    if (this.#reservations.taken > 0 || !this.signals.isIdle) return
    if (this.#state === 'forgotten') this.#connections.drain({ reason: 'the peer has left' })
    if (this.#connections.isEmpty) this.onUnused()
  }
}
