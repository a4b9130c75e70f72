import type { Environment } from '../environment.ts'
import type { Backlog } from './backlog.ts'
import type { Failure } from './failures.ts'
import type { PendingForward } from './pending-forward.ts'
import type { SingleSocketClient } from './single-socket-client.ts'

/** Writes forwards to a connection, either as one POST each or as lines on pipelines. */
export abstract class ForwardSender {
  /** The most forwards that may be open. */
  abstract readonly capacity: number
  abstract readonly openStreams: number

  constructor(
    protected readonly environment: Environment,
    protected readonly socket: SingleSocketClient,
    protected readonly backlog: Backlog,
    protected readonly events: StreamEvents,
  ) {}

  /** Returns false if it cannot take the forward now. It then flushes the backlog as soon as it may have room. */
  abstract offer(forward: PendingForward): boolean
  /** Fails all forwards, because the connection is gone. */
  abstract fail(failure: Failure): void
  /** Ends the streams that would otherwise stay open after their replies. Only pipelines do. */
  endStreams(): void {}
  /** Fails the forwards that were accepted but not written yet. Only POSTs wait like that. */
  failUnwritten(_failure: Failure): void {}
}

/** What happens on a stream that matters to its connection. */
export interface StreamEvents {
  onFinished(): void
  /** The stream ended in a way that may have sent the peer a reset. */
  onReset(): void
  /** A pipeline could not be opened, so the connection is of no use for forwards. */
  onOpenFailed(failure: Failure): void
  /** The response came from a proxy, so the node behind it may be gone. */
  onProxyResponse(): void
}
