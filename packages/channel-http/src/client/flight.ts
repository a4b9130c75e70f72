import { ClusterChannelError, type OutgoingForward, type Reply } from '@wow/cluster-core'
import { errorText, type Deadline, type QueueEntry } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import { opening } from '../framing/json-bytes.ts'
import type { ClockOffset } from './clock-offset.ts'

/** Why a forward gets no reply. Whether it is unsent is for the forward alone to say. */
export interface Failure {
  readonly reason: string
  readonly cause?: unknown
}

export interface FlightOwner {
  readonly address: string
  readonly environment: Environment
  /** Called once for each flight, when it has its outcome. */
  landed(flight: Flight): void
}

/** The request that carries a flight. */
export interface FlightHolder {
  /** The flight's time has run out, and it needs no reply any more. */
  abandon(flight: Flight): void
}

const NOT_WRITTEN: Failure = { reason: 'its deadline passed before the peer could take it' }
const NOT_ANSWERED: Failure = { reason: 'its deadline and the answer grace have passed' }

export function channelError(message: string, { reason, cause }: Failure, unsent: boolean): ClusterChannelError {
  const detail = cause === undefined ? '' : ` (${errorText(cause)})`
  return new ClusterChannelError(`${message}: ${reason}${detail}`, { unsent, cause })
}

/**
 * One forward, from `send` to its outcome, in either form. It counts as written from the moment that its text is
 * made, and a failure is unsent exactly while it does not.
 */
export class Flight implements Deadline {
  readonly reply: Promise<Reply>
  /** Its place in the peer's backlog. */
  entry: QueueEntry<Flight> | undefined
  holder: FlightHolder | undefined
  /** Its number on a pipeline. */
  seq: number | undefined
  #state: 'unwritten' | 'written' | 'landed' = 'unwritten'
  /** First the forward's deadline, then the end of its grace. */
  at: number
  index = -1
  #checkedAt = 0
  #isInGrace = false
  #resolve!: (reply: Reply) => void
  #reject!: (error: ClusterChannelError) => void

  constructor(
    private readonly forward: OutgoingForward,
    private readonly owner: FlightOwner,
  ) {
    this.reply = new Promise((resolve, reject) => {
      this.#resolve = resolve
      this.#reject = reject
    })
    this.at = forward.deadline
    owner.environment.deadlines.schedule(this)
  }

  /** Says whether it may still be written. Timers run late, so this asks the clock, and fails an overdue flight. */
  checkDeadline(): boolean {
    this.#checkedAt = this.owner.environment.context.clock.now()
    if (this.#checkedAt >= this.forward.deadline) this.fail(NOT_WRITTEN)
    return this.#state !== 'landed'
  }

  /** Makes the forward's JSON, straight after `checkDeadline`. Rounding up keeps the peer from expiring it early. */
  write(clockOffset: ClockOffset): string {
    this.#state = 'written'
    const { deadline, commandJson, fieldsJson = '' } = this.forward
    const now = this.#checkedAt
    const offsetMs = clockOffset.at(now)
    const peerDeadline = offsetMs === undefined ? '' : `"deadline":${Math.ceil(deadline + offsetMs)},`
    return `${opening(this.seq)}"timeoutMs":${Math.max(Math.ceil(deadline - now), 0)},${peerDeadline}${fieldsJson}"command":${commandJson}}`
  }

  /** The peer has made certain that it did not take what was written. */
  unwrite(): void {
    if (this.#state === 'written') this.#state = 'unwritten'
  }

  /** Its reply is here, so its time cannot run out any more. */
  stopClock(): void {
    this.owner.environment.deadlines.cancel(this)
  }

  answer(reply: Reply): void {
    if (this.#state === 'landed') return
    this.#resolve(reply)
    this.#land()
  }

  fail(failure: Failure): void {
    if (this.#state === 'landed') return
    const unsent = this.#state === 'unwritten'
    const { address } = this.owner
    this.#reject(channelError(unsent ? `Not sent to ${address}` : `No reply from ${address}`, failure, unsent))
    this.#land()
  }

  onDue(): void {
    const { deadlines, settings } = this.owner.environment
    if (this.#isInGrace) return this.#giveUp(NOT_ANSWERED)
    if (this.#state === 'unwritten') return this.#giveUp(NOT_WRITTEN)
    this.#isInGrace = true
    this.at += settings.answerGraceMs
    deadlines.schedule(this)
  }

  #land(): void {
    this.#state = 'landed'
    this.stopClock()
    this.owner.landed(this)
  }

  #giveUp(failure: Failure): void {
    this.fail(failure)
    this.holder?.abandon(this)
  }
}
