import type { OutgoingForward, Reply, Reservation } from '@wow/cluster-core'
import { quote, ReservationQueue, type Transmit } from '@wow/cluster-core/toolkit'
import { parseAddress } from '../address.ts'
import type { Environment } from '../environment.ts'
import { Backlog } from './backlog.ts'
import type { Connection } from './connection.ts'
import { Connections, type ConnectionsOwner } from './connections.ts'
import { channelError, Flight, type Failure, type FlightOwner } from './flight.ts'
import { HttpSignalSender, type SignalSenderOwner } from './signal-sender.ts'

const CLOSED: Failure = { reason: 'this channel is closed' }

/** Reports when the last place comes free, also if it was released unused. */
class Places extends ReservationQueue {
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

/** All that is kept for one address. Its places, backlog and signals outlive each connection. */
export class Peer implements ConnectionsOwner, FlightOwner, SignalSenderOwner {
  readonly backlog: Backlog
  readonly signals = new HttpSignalSender(this)
  readonly #places: Places
  readonly #connections: Connections
  #connecting: PromiseWithResolvers<void> | undefined
  #state: 'in-use' | 'forgotten' | 'closed' = 'in-use'
  #onAllClosed: (() => void) | undefined

  /** `onUnused` is called when it has no connection, reservation or signal. */
  constructor(
    readonly address: string,
    readonly environment: Environment,
    private readonly onUnused: () => void,
  ) {
    const { pipelineDepth, streams } = environment.settings
    this.#places = new Places(
      pipelineDepth || streams,
      (forward) => this.#send(forward),
      () => this.#tidy(),
    )
    this.backlog = new Backlog(environment, (flight) => this.#offer(flight))
    this.#connections = new Connections(this)
  }

  get isConnected(): boolean {
    return this.#connections.isReady
  }

  get connection(): Connection | undefined {
    return this.#connections.ready
  }

  get isInUse(): boolean {
    return this.#state === 'in-use'
  }

  async connect(): Promise<void> {
    if (this.#state === 'forgotten') this.#state = 'in-use'
    if (this.isConnected) return
    const { promise } = (this.#connecting ??= Promise.withResolvers())
    this.dial()
    return promise
  }

  reserve(): Reservation {
    const reservation = this.#places.reserve()
    const silence = reservation.turn && this.#connections.askSilence()
    if (silence) {
      // The caller may release it without ever looking at its turn.
      reservation.turn!.catch(() => {})
      this.unreachable(silence)
    }
    return reservation
  }

  /** Moves to a new connection, and no forward fails for it. */
  reconnect(): void {
    this.#connections.retire()
  }

  forget(): void {
    if (this.#state === 'in-use') this.#state = 'forgotten'
    this.signals.flush()
    this.#tidy()
  }

  /** From now on all that is not yet written is unsent. */
  stopSending(): void {
    this.#state = 'closed'
    this.signals.close()
    this.#connections.drain(CLOSED)
    this.unreachable(CLOSED)
  }

  /** Waits for the replies to what was written, until the given time. */
  async close(cutAt: number): Promise<void> {
    if (!this.signals.isFlushed) await this.signals.finish(cutAt)
    this.stopSending()
    if (this.#connections.isEmpty) return
    await this.environment.deadlines.within(cutAt, new Promise<void>((resolve) => (this.#onAllClosed = resolve)))
    this.#connections.cut(CLOSED)
  }

  landed(flight: Flight): void {
    this.backlog.remove(flight)
    this.#places.free()
  }

  ready(places: number): void {
    this.#places.resize(places)
    this.#connecting?.resolve()
    this.#connecting = undefined
    this.backlog.flush()
    this.signals.flush()
  }

  unreachable(failure: Failure): void {
    const error = channelError(`Cannot connect to ${this.address}`, failure, true)
    this.#connecting?.reject(error)
    this.#connecting = undefined
    this.#places.failWaiting(error)
    this.backlog.fail(failure)
    this.signals.unreachable()
    this.#tidy()
  }

  shrunk(): void {
    if (this.#connections.isEmpty) this.#onAllClosed?.()
    this.#tidy()
  }

  signalsIdle(): void {
    this.#tidy()
  }

  dial(): void {
    const failure = this.#state === 'closed' ? CLOSED : this.#connections.askSilence()
    if (failure) return this.unreachable(failure)
    if (parseAddress(this.address)?.port === undefined) {
      return this.unreachable({ reason: `${quote(this.address)} is not a host:port` })
    }
    this.#connections.dial()
  }

  #send(forward: OutgoingForward): Promise<Reply> {
    const flight = new Flight(forward, this)
    this.backlog.add(flight)
    return flight.reply
  }

  #offer(flight: Flight): boolean {
    if (this.#connections.isReady) return this.#connections.offer(flight)
    this.dial()
    return false
  }

  #tidy(): void {
    if (this.#places.taken > 0 || !this.signals.isIdle) return
    if (this.#state === 'forgotten') this.#connections.drain({ reason: 'the peer has left' })
    if (this.#connections.isEmpty) this.onUnused()
  }
}
