import type { Dispatcher } from 'undici'
import type { Environment } from '../environment.ts'
import type { Backlog } from './backlog.ts'
import type { ClockOffset } from './clock-offset.ts'
import type { Failure, Flight } from './flight.ts'

/** One form of putting forwards on a connection: a POST each, or pipelines. */
export interface Carrier {
  /** The most forwards that may be open. */
  readonly places: number
  /** Its streams that have not finished. */
  readonly openStreams: number
  /** Takes the flight, or leaves it unwritten and flushes the backlog when that may change. */
  offer(flight: Flight): boolean
  /** Lets its streams finish as soon as their forwards are answered. */
  endStreams(): void
  /** Fails the forwards that it has taken and not yet written. */
  withdrawUnwritten(failure: Failure): void
  /** The connection is gone. */
  fail(failure: Failure): void
}

/** A connection, as its carrier sees it. */
export interface Link {
  readonly environment: Environment
  readonly clockOffset: ClockOffset
  readonly backlog: Backlog
  /** The body is an iterable because undici sends any other kind again by itself, out of our sight. */
  post(contentType: string, body: Iterable<Buffer> | AsyncIterable<string>, handler: Dispatcher.DispatchHandler): void
  /** If the status says that the peer takes nothing from this node, warns of it and gives the failure. */
  denial(status: number): Failure | undefined
  /** Takes no new forward, and fails those that are not yet written. */
  drain(failure: Failure): void
  /** Later forwards take a new connection, and so wait for the answer to its HEAD. */
  retire(): void
  /** A stream has ended in a way that may have sent the peer a reset. */
  countReset(): void
  streamFinished(): void
}
