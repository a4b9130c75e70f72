import { SilenceWatch, type WatchedPeer } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import type { Backlog } from './backlog.ts'
import { Connection, type ConnectionOwner } from './connection.ts'
import type { Failure, Flight } from './flight.ts'

const SILENT: Failure = { reason: 'the peer is silent', cause: new Error('it has not answered for a second') }
const NOT_NEEDED: Failure = { reason: 'another connection works' }
/** A silent peer is dialed each second, while earlier attempts may still hang. */
const MAX_ATTEMPTS = 6
/** A silent peer is no longer dialed when nobody has asked for it for this long. */
const UNWANTED_MS = 60_000

export interface ConnectionsOwner {
  readonly address: string
  readonly environment: Environment
  readonly backlog: Backlog
  ready(places: number): void
  /** There is no way to the peer for now. */
  unreachable(failure: Failure): void
  /** A connection has closed, or the peer is no longer watched. */
  shrunk(): void
}

/** The connections to one peer: the one in use, attempts at a new one, and old ones that still drain. */
export class Connections implements ConnectionOwner, WatchedPeer {
  readonly #all = new Set<Connection>()
  readonly #attempts = new Set<Connection>()
  readonly #watch: SilenceWatch
  #current: Connection | undefined
  #bytesRead = 0
  #silence = SILENT
  #wantedAt = 0

  constructor(readonly peer: ConnectionsOwner) {
    this.#watch = new SilenceWatch(peer.environment.context.clock, this)
  }

  get isReady(): boolean {
    return this.#current !== undefined && !this.#watch.isSilent
  }

  get ready(): Connection | undefined {
    return this.isReady ? this.#current : undefined
  }

  /** Nothing is open, and nothing is remembered. */
  get isEmpty(): boolean {
    return this.#all.size === 0 && !this.#watch.isSilent
  }

  /** Why the peer counts as unreachable, while it is silent. */
  askSilence(): Failure | undefined {
    if (!this.#watch.isSilent) return undefined
    this.#wantedAt = this.peer.environment.context.clock.now()
    return this.#silence
  }

  offer(flight: Flight): boolean {
    return this.#current!.offer(flight)
  }

  dial(): void {
    if (this.#current || this.#attempts.size > 0) return
    this.#watch.connecting()
    this.#attempt()
  }

  /** Later forwards take a new connection, and no forward fails for it. */
  retire(): void {
    this.#current?.retire()
  }

  /** Stops watching, and lets what was written be answered. */
  drain(failure: Failure): void {
    this.#watch.stop()
    for (const connection of Array.from(this.#all)) connection.drain(failure)
  }

  cut(failure: Failure): void {
    for (const connection of this.#all) connection.cut(failure)
  }

  poll(): void {
    const bytesRead = this.#current?.socket.bytesRead ?? this.#bytesRead
    if (bytesRead !== this.#bytesRead) this.#heard()
  }

  probe(): void {
    const connection = this.#current
    connection?.socket.ping(() => connection === this.#current && this.#heard())
    if (!this.#watch.isSilent) return
    if (!connection && this.peer.environment.context.clock.now() - this.#wantedAt > UNWANTED_MS) {
      this.drain(this.#silence)
      return this.peer.shrunk()
    }
    // The connection may be dead while the peer is not. The oldest attempts keep their full time.
    if (this.#attempts.size >= MAX_ATTEMPTS) this.#abandon([...this.#attempts].slice(-1))
    this.#attempt()
  }

  fellSilent(): void {
    this.#silence = SILENT
    this.askSilence()
    this.peer.unreachable(SILENT)
    for (const connection of this.#all) connection.withdrawUnwritten(SILENT)
  }

  connectionReady(connection: Connection, places: number): void {
    const old = this.#current
    this.#attempts.delete(connection)
    this.#current = connection
    this.#heard()
    old?.retire()
    this.peer.ready(places)
  }

  connectionLost(connection: Connection, failure: Failure | undefined): void {
    const wasCurrent = connection === this.#current
    if (wasCurrent) this.#current = undefined
    else if (!this.#attempts.delete(connection)) return
    if (!this.#watch.isSilent) this.#watch.stop()
    if (failure === undefined) return this.peer.backlog.flush()
    // After a working connection, those who wait for a place try a new one when their turn comes.
    if (wasCurrent) return this.peer.backlog.fail(failure)
    if (failure.cause !== undefined) this.#silence = failure
    this.peer.unreachable(failure)
  }

  connectionClosed(connection: Connection): void {
    this.#all.delete(connection)
    this.peer.shrunk()
  }

  #heard(): void {
    this.#bytesRead = this.#current!.socket.bytesRead
    this.#watch.heard()
    this.#abandon([...this.#attempts])
  }

  #attempt(): void {
    const connection = new Connection(this)
    this.#all.add(connection)
    this.#attempts.add(connection)
    connection.greet()
  }

  #abandon(attempts: readonly Connection[]): void {
    for (const attempt of attempts) {
      this.#attempts.delete(attempt)
      attempt.cut(NOT_NEEDED)
    }
  }
}
