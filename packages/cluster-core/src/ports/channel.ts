import type { Forward, Reply } from '../wire.ts'
import type { Clock } from './clock.ts'
import type { Notice } from './observer.ts'

/** What a channel learns from the node that uses it. */
export interface ChannelContext {
  readonly service: string
  readonly clock: Clock
  /** Rate-limited by the node. */
  readonly notify: (notice: Notice) => void
  /** The longest forward to read, as JSON. */
  readonly maxForwardBytes: number
  /** The longest reply to read, as JSON. */
  readonly maxReplyBytes: number
  /** The most bytes to keep of all forwards and signals that are still arriving. Default: `maxForwardBytes`. */
  readonly maxInFlightBytes?: number | undefined
  /** Absent if the channel is used without a lease store. */
  readonly tokens?: ChannelTokens | undefined
}

/** Lets a channel admit only those who can read the lease store. No status, report or log shows a token. */
export interface ChannelTokens {
  /** Stores this node's token with its member record. Call it before `listen` resolves. */
  publish(token: string): void
  /** The token that the member at this address has published, as of the last read of the routes. */
  of(address: string): string | undefined
}

/** The node's side of a listening channel. */
export interface ChannelReceiver {
  /**
   * Never throws or rejects, and always answers: at the latest a grace after the forward's deadline. `bytes` is at least the
   * size of the forward's JSON. Without it, a large body is encoded again to be measured.
   */
  receive(forward: Forward, bytes?: number): Reply | Promise<Reply>
  /** Receives the JSON that a peer has sent with `signal`. It never throws. */
  onSignal?(signal: unknown): void
}

export interface OutgoingForward {
  /** The command, already encoded. */
  readonly commandJson: string
  /** Further fields of the forward, already encoded, each followed by a comma. */
  readonly fieldsJson?: string | undefined
  /** On the sender's monotonic clock. */
  readonly deadline: number
}

/** A slot for one open forward to a peer. Call either `send`, once, or `release`. */
export interface Reservation {
  /** Absent when a slot was free. Otherwise it resolves in order of arrival, or rejects as unsent. */
  readonly turn: Promise<void> | undefined
  /**
   * Settles by the deadline plus the answer grace, and frees the slot. It rejects only with a `ClusterChannelError`.
   * A forward that is not written by its deadline is never written.
   */
  send(forward: OutgoingForward): Promise<Reply>
  /** Gives up the slot, or the wait for it. It does nothing after `send`. */
  release(): void
}

/** Carries forwards between nodes. One channel serves one node. */
export interface ClusterChannel {
  /** How long after its deadline a forward still waits for the reply. */
  readonly answerGraceMs: number
  /** Called once, first. From then on the channel can send, whether or not it ever listens. */
  open(context: ChannelContext): void
  /** Resolves with the `host:port` under which peers reach this node. */
  listen(receiver: ChannelReceiver): Promise<string>
  /** True from a successful `connect` until the connection fails or goes silent. */
  isConnected(address: string): boolean
  /** Runs nothing on the peer. Concurrent callers share one bounded attempt, which rejects as unsent. */
  connect(address: string): Promise<void>
  /** The queue has no limit of its own: the caller releases the reservation when its deadline passes. */
  reserve(address: string): Reservation
  /**
   * Sends a small piece of JSON soon, and never behind forwards. It never throws: a signal that finds the peer
   * unreachable, or its bounded queue full, is dropped.
   */
  signal(address: string, signal: object): void
  /** The peer has left: drop what is kept for it, once its open forwards have ended. */
  forget(address: string): void
  /**
   * Stops listening, answers all that it has read, and then closes its own connections. What is still open after
   * `timeoutMs` is aborted. It leaves no socket or timer behind.
   */
  close(timeoutMs: number): Promise<void>
}

/** A forward got no reply. */
export class ClusterChannelError extends Error {
  override readonly name = 'ClusterChannelError'
  /** True only where it is certain that the peer did not get the forward, and never will. */
  readonly unsent: boolean

  constructor(message: string, options: { unsent: boolean; cause?: unknown }) {
    super(message, options)
    this.unsent = options.unsent
  }
}
