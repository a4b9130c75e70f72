import { SilenceWatch, type WatchedPeer } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import type { Backlog } from './backlog.ts'
import { Connection } from './connection.ts'
import type { Failure } from './failures.ts'
import type { PendingForward } from './pending-forward.ts'

const SILENT: Failure = { reason: 'the peer is silent', cause: new Error('it has not answered for a second') }
const NOT_NEEDED: Failure = { reason: 'another connection works' }
/** A silent peer is dialed each second, while earlier attempts may still hang. */
const MAX_ATTEMPTS = 6
/** Stop dialing a silent peer when nothing has been sent to it for this long. */
const UNWANTED_MS = 60_000

export interface ConnectionsEvents {
  onReady(capacity: number): void
  onUnreachable(failure: Failure): void
  /** A connection has closed, or the peer is no longer watched. */
  onClosed(): void
}

/** The connections to one peer: the one in use, attempts at a new one, and old ones that still drain. */
export class Connections implements WatchedPeer {
  readonly #all = new Set<Connection>()
  readonly #attempts = new Set<Connection>()
  readonly #watch: SilenceWatch
  #current: Connection | undefined
  #bytesRead = 0
  #silence = SILENT
  #wantedAt = 0

  constructor(
    private readonly address: string,
    private readonly environment: Environment,
    private readonly backlog: Backlog,
    private readonly events: ConnectionsEvents,
  ) {
    this.#watch = new SilenceWatch(environment.context.clock, this)
  }

  get isReady(): boolean {
    return this.#current !== undefined && !this.#watch.isSilent
  }

  get ready(): Connection | undefined {
    return this.isReady ? this.#current : undefined
  }

  /** True if no connection is open and the peer is not marked as silent. */
  get isEmpty(): boolean {
    return this.#all.size === 0 && !this.#watch.isSilent
  }

  /** The failure to report if the peer is silent. Calling this keeps a silent peer being dialed. */
  checkSilence(): Failure | undefined {
    if (!this.#watch.isSilent) return undefined
    this.#wantedAt = this.environment.context.clock.now()
    return this.#silence
  }

  offer(forward: PendingForward): boolean {
    return this.#current!.offer(forward)
  }

  dial(): void {
    if (this.#current || this.#attempts.size > 0) return
    this.#watch.connecting()
    this.#attempt()
  }

  /** Sends later forwards on a new connection, without failing any. */
  retire(): void {
    this.#current?.retire()
  }

  /** Stops watching for silence. Forwards that are already written can still get their replies. */
  drain(failure: Failure): void {
    this.#watch.stop()
    for (const connection of Array.from(this.#all)) connection.drain(failure)
  }

  destroy(failure: Failure): void {
    for (const connection of this.#all) connection.destroy(failure)
  }

  poll(): void {
    const bytesRead = this.#current?.socket.bytesRead ?? this.#bytesRead
    if (bytesRead !== this.#bytesRead) this.#heard()
  }

  probe(): void {
    const connection = this.#current
    connection?.socket.ping(() => connection === this.#current && this.#heard())
    if (!this.#watch.isSilent) return
    if (!connection && this.environment.context.clock.now() - this.#wantedAt > UNWANTED_MS) {
      this.drain(this.#silence)
      return this.events.onClosed()
    }
    // The peer may be alive behind a dead connection, so dial again. The oldest attempts keep their full timeout.
    if (this.#attempts.size >= MAX_ATTEMPTS) this.#abandon([...this.#attempts].slice(-1))
    this.#attempt()
  }

  fellSilent(): void {
    this.#silence = SILENT
    this.checkSilence()
    this.events.onUnreachable(SILENT)
    for (const connection of this.#all) connection.failUnwritten(SILENT)
  }

  #onReady(connection: Connection, capacity: number): void {
    const old = this.#current
    this.#attempts.delete(connection)
    this.#current = connection
    this.#heard()
    old?.retire()
    this.events.onReady(capacity)
  }

  #onLost(connection: Connection, failure: Failure | undefined): void {
    const wasCurrent = connection === this.#current
    if (wasCurrent) this.#current = undefined
    else if (!this.#attempts.delete(connection)) return
    if (!this.#watch.isSilent) this.#watch.stop()
    if (failure === undefined) return this.backlog.flush()
    // The connection had worked, so callers that still wait for a reservation get to try a new one.
    if (wasCurrent) return this.backlog.fail(failure)
    if (failure.cause !== undefined) this.#silence = failure
    this.events.onUnreachable(failure)
  }

  #heard(): void {
    this.#bytesRead = this.#current!.socket.bytesRead
    this.#watch.heard()
    this.#abandon([...this.#attempts])
  }

  #attempt(): void {
    const connection: Connection = new Connection(this.address, this.environment, this.backlog, {
      onReady: (capacity) => this.#onReady(connection, capacity),
      onLost: (failure) => this.#onLost(connection, failure),
      onClosed: () => {
        this.#all.delete(connection)
        this.events.onClosed()
      },
    })
    this.#all.add(connection)
    this.#attempts.add(connection)
    connection.handshake()
  }

  #abandon(attempts: readonly Connection[]): void {
    for (const attempt of attempts) {
      this.#attempts.delete(attempt)
      attempt.destroy(NOT_NEEDED)
    }
  }
}
