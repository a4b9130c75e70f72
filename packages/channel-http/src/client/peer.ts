import type { OutgoingForward, Reply, Reservation } from '@wow/cluster-core'
import { quote, ReservationQueue, type Transmit } from '@wow/cluster-core/toolkit'
import { parseAddress } from '../address.ts'
import type { Environment } from '../environment.ts'
import { Backlog } from './backlog.ts'
import { Connection, type ConnectionOwner } from './connection.ts'
import { channelError, Flight, type Failure, type FlightOwner } from './flight.ts'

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

/** All that is kept for one address. Its places and backlog outlive each connection. */
export class Peer implements ConnectionOwner, FlightOwner {
  readonly backlog: Backlog
  readonly #places: Places
  /** The current one, and those that still drain. */
  readonly #connections = new Set<Connection>()
  #current: Connection | undefined
  #connecting: PromiseWithResolvers<void> | undefined
  #state: 'in-use' | 'forgotten' | 'closed' = 'in-use'
  #onAllClosed: (() => void) | undefined

  /** `onUnused` is called when it has neither a connection nor a reservation. */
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
  }

  get isConnected(): boolean {
    return this.#current?.isReady ?? false
  }

  async connect(): Promise<void> {
    if (this.#state === 'forgotten') this.#state = 'in-use'
    if (this.isConnected) return
    const { promise } = (this.#connecting ??= Promise.withResolvers())
    this.#dial()
    return promise
  }

  reserve(): Reservation {
    return this.#places.reserve()
  }

  forget(): void {
    if (this.#state === 'in-use') this.#state = 'forgotten'
    this.#tidy()
  }

  /** From now on all that is not yet written is unsent. */
  stopSending(): void {
    this.#state = 'closed'
    this.#current?.drain(CLOSED)
    this.#failUnwritten(CLOSED)
  }

  /** Waits for the replies to what was written, until the given time. */
  async close(cutAt: number): Promise<void> {
    this.stopSending()
    if (this.#connections.size === 0) return
    await this.environment.deadlines.within(cutAt, new Promise<void>((resolve) => (this.#onAllClosed = resolve)))
    for (const connection of this.#connections) connection.cut(CLOSED)
  }

  landed(flight: Flight): void {
    this.backlog.remove(flight)
    this.#places.free()
  }

  connectionReady(places: number): void {
    this.#places.resize(places)
    this.#connecting?.resolve()
    this.#connecting = undefined
    this.backlog.flush()
  }

  connectionLost(failure: Failure, wasReady: boolean): void {
    this.#current = undefined
    // After a working connection, those who wait for a place try a new one when their turn comes.
    if (wasReady) this.backlog.fail(failure)
    else this.#failUnwritten(failure)
  }

  connectionClosed(connection: Connection): void {
    this.#connections.delete(connection)
    if (this.#connections.size === 0) this.#onAllClosed?.()
    this.#tidy()
  }

  #send(forward: OutgoingForward): Promise<Reply> {
    const flight = new Flight(forward, this)
    this.backlog.add(flight)
    return flight.reply
  }

  #offer(flight: Flight): boolean {
    if (this.#current) return this.#current.offer(flight)
    this.#dial()
    return false
  }

  #dial(): void {
    if (this.#current) return
    if (this.#state === 'closed') return this.#failUnwritten(CLOSED)
    if (parseAddress(this.address)?.port === undefined) {
      return this.#failUnwritten({ reason: `${quote(this.address)} is not a host:port` })
    }
    this.#current = new Connection(this)
    this.#connections.add(this.#current)
    this.#current.greet()
  }

  #failUnwritten(failure: Failure): void {
    const error = channelError(`Cannot connect to ${this.address}`, failure, true)
    this.#connecting?.reject(error)
    this.#connecting = undefined
    this.#places.failWaiting(error)
    this.backlog.fail(failure)
    this.#tidy()
  }

  #tidy(): void {
    if (this.#places.taken > 0) return
    if (this.#state === 'forgotten') this.#current?.drain({ reason: 'the peer has left' })
    if (this.#connections.size === 0) this.onUnused()
  }
}
