import { ClusterChannelError, type OutgoingForward, type Reply } from '@wow/cluster-core'
import type { Deadline, QueueEntry } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import { jsonPrefix } from '../framing/json-bytes.ts'
import type { ClockOffset } from './clock-offset.ts'
import { channelError, type Failure } from './failures.ts'

/** The HTTP request that carries a forward. */
export interface ForwardRequest {
  /** The forward has timed out and no longer needs a reply. */
  abandon(forward: PendingForward): void
}

const NOT_WRITTEN: Failure = { reason: 'its deadline passed before the peer could take it' }
const NOT_ANSWERED: Failure = { reason: 'its deadline and the answer grace have passed' }

/**
 * One forward, from `send` until its reply or failure. It counts as written as soon as its JSON is made. A failure
 * before that is reported as unsent.
 */
export class PendingForward implements Deadline {
  readonly reply: Promise<Reply>
  /** Its entry in the peer's backlog. */
  entry: QueueEntry<PendingForward> | undefined
  request: ForwardRequest | undefined
  /** Its number on a pipeline. */
  seq: number | undefined
  #state: 'unwritten' | 'written' | 'settled' = 'unwritten'
  /** When `onDue` runs: first at the forward's deadline, then at the end of `answerGraceMs`. */
  at: number
  index = -1
  #checkedAt = 0
  #isInGrace = false
  #resolve!: (reply: Reply) => void
  #reject!: (error: ClusterChannelError) => void

  constructor(
    private readonly outgoing: OutgoingForward,
    private readonly address: string,
    private readonly environment: Environment,
    private readonly onSettled: (forward: PendingForward) => void,
  ) {
    this.reply = new Promise((resolve, reject) => {
      this.#resolve = resolve
      this.#reject = reject
    })
    this.at = outgoing.deadline
    environment.deadlines.schedule(this)
  }

  /**
   * Fails the forward if it is overdue, and returns whether it is still pending. Reads the clock, as timers run late.
   */
  checkDeadline(): boolean {
    this.#checkedAt = this.environment.context.clock.now()
    if (this.#checkedAt >= this.outgoing.deadline) this.fail(NOT_WRITTEN)
    return this.#state !== 'settled'
  }

  /** Returns the JSON to send. Call it right after `checkDeadline`. Times are rounded up, so it never expires early. */
  write(clockOffset: ClockOffset): string {
    this.#state = 'written'
    const { deadline, commandJson, fieldsJson = '' } = this.outgoing
    const now = this.#checkedAt
    const offsetMs = clockOffset.at(now)
    const peerDeadline = offsetMs === undefined ? '' : `"deadline":${Math.ceil(deadline + offsetMs)},`
    return `${jsonPrefix(this.seq)}"timeoutMs":${Math.max(Math.ceil(deadline - now), 0)},${peerDeadline}${fieldsJson}"command":${commandJson}}`
  }

  /** Call only with proof that the peer did not process what was written. */
  markUnwritten(): void {
    if (this.#state === 'written') this.#state = 'unwritten'
  }

  /** Called once the reply has arrived, so that the forward can no longer time out. */
  cancelTimeout(): void {
    this.environment.deadlines.cancel(this)
  }

  resolve(reply: Reply): void {
    if (this.#state === 'settled') return
    this.#resolve(reply)
    this.#settle()
  }

  fail(failure: Failure): void {
    if (this.#state === 'settled') return
    const unsent = this.#state === 'unwritten'
    const { address } = this
    this.#reject(channelError(unsent ? `Not sent to ${address}` : `No reply from ${address}`, failure, unsent))
    this.#settle()
  }

  onDue(): void {
    const { deadlines, settings } = this.environment
    if (this.#isInGrace) return this.#giveUp(NOT_ANSWERED)
    if (this.#state === 'unwritten') return this.#giveUp(NOT_WRITTEN)
    this.#isInGrace = true
    this.at += settings.answerGraceMs
    deadlines.schedule(this)
  }

  #settle(): void {
    this.#state = 'settled'
    this.cancelTimeout()
    this.onSettled(this)
  }

  #giveUp(failure: Failure): void {
    this.fail(failure)
    this.request?.abandon(this)
  }
}
