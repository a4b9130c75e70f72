import { ClusterChannelError, type Reservation } from '../ports/channel.ts'
import type { Member } from '../ports/lease-store.ts'
import type { DegradeReason, Span } from '../ports/observer.ts'
import { notExecuted, ResultCodes, type Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import type { Deadline } from '../time/deadline-queue.ts'
import type { RefusedReply, Reply } from '../wire.ts'
import type { Budget } from './budget.ts'
import type { Call } from './call.ts'
import { waitUntil } from './wait.ts'

const READ_CHECK_MS = 250

/** What became of a forward. `deadline` is the forward's own, which starts once there is a connection. */
export type Fate =
  | { readonly is: 'answered'; readonly result: Result; readonly deadline: number }
  /** The owner surely did not run it, and the forward's deadline is ahead or never started. */
  | {
      readonly is: 'not-run'
      readonly reason: DegradeReason
      readonly refusal?: RefusedReply | undefined
      readonly cause?: unknown
    }
  /** The owner surely did not run it, but the deadline has passed or the caller has gone. */
  | { readonly is: 'too-late' }
  /** It may have been sent, and no reply came. */
  | { readonly is: 'unanswered'; readonly message: string }

export interface ForwardingHome {
  readonly runtime: Runtime
  afterForward(call: Call, to: Member, fate: Fate): void
}

/** Takes one command to one peer: connect, reserve, send. It decides nothing, and reports exactly one fate. */
export class Forwarding {
  #deadline: number | undefined
  #span: Span | undefined
  #readCheck: Deadline | undefined
  #hasEnded = false

  constructor(
    private readonly home: ForwardingHome,
    private readonly call: Call,
    private readonly owner: Member,
    private readonly budget: Budget,
  ) {}

  start(): void {
    if (!this.budget.take(this.call.bytes))
      return this.home.afterForward(this.call, this.owner, { is: 'not-run', reason: 'peer-full' })
    const { command, extras } = this.call
    if (extras?.trace !== undefined)
      this.#span = this.home.runtime.reporter.begin({
        name: 'forward',
        command,
        parent: extras.trace,
        address: this.owner.address,
      })
    if (this.home.runtime.settings.channel.isConnected(this.owner.address)) this.#reserve()
    else void this.#connect()
  }

  async #connect(): Promise<void> {
    const { deadlines, settings } = this.home.runtime
    const { deadline: until, signal } = this.call
    const connect = async (): Promise<void> => settings.channel.connect(this.owner.address)
    const connected: unknown = await waitUntil(deadlines, { until, signal }, connect()).catch((error: unknown) => error)
    if (connected === true) this.#reserve()
    else this.#end({ is: 'not-run', reason: 'unreachable', cause: connected || undefined })
  }

  #reserve(): void {
    const { clock, deadlines, settings } = this.home.runtime
    const until = (this.#deadline = Math.min(clock.now() + settings.forwardTimeoutMs, this.call.deadline))
    let reservation: Reservation
    try {
      reservation = settings.channel.reserve(this.owner.address)
    } catch (error) {
      return this.#failed(error)
    }
    if (reservation.turn === undefined) return this.#send(reservation, true)
    waitUntil(deadlines, { until, signal: this.call.signal }, reservation.turn).then(
      (hasPlace) => this.#send(reservation, hasPlace),
      (error: unknown) => this.#failed(error),
    )
  }

  #send(reservation: Reservation, hasPlace: boolean): void {
    const { command, signal } = this.call
    if (!hasPlace || signal?.aborted) {
      reservation.release()
      return this.#end({ is: 'too-late' })
    }
    const deadline = this.#deadline!
    try {
      const sent = reservation.send({
        commandJson: JSON.stringify(command),
        deadline,
        fieldsJson: fieldsOf(this.call, this.#span),
      })
      sent.then(
        (reply) => this.#replied(reply),
        (error: unknown) => this.#failed(error),
      )
      if (command.kind === 'read') this.#checkReadSoon()
    } catch (error) {
      this.#failed(error)
    }
  }

  /** A read can still run elsewhere, which is worth more than the grace, or than waiting for a peer that has gone silent. */
  #checkReadSoon(): void {
    const { clock, deadlines, settings } = this.home.runtime
    this.#readCheck = deadlines.add(Math.min(clock.now() + READ_CHECK_MS, this.#deadline!), () => {
      if (clock.now() < this.#deadline! && settings.channel.isConnected(this.owner.address)) this.#checkReadSoon()
      else this.#unanswered('the deadline passed, or it went silent')
    })
  }

  #replied(reply: Reply): void {
    // A channel that has no room to read a forward cannot make a result for it. Overload must not add a second writer.
    const result =
      reply.refused === ResultCodes.BUSY
        ? notExecuted(this.call.command.requestId, ResultCodes.BUSY, reply.message ?? 'The owner is overloaded')
        : reply.result
    if (result) this.#end({ is: 'answered', result, deadline: this.#deadline! })
    else this.#notRun({ reason: 'refused', refusal: reply as RefusedReply })
  }

  #failed(error: unknown): void {
    if (error instanceof ClusterChannelError && error.unsent) this.#notRun({ reason: 'unsent', cause: error })
    else this.#unanswered(errorText(error))
  }

  #notRun(why: Omit<Extract<Fate, { is: 'not-run' }>, 'is'>): void {
    const inTime = this.home.runtime.clock.now() < this.#deadline!
    this.#end(inTime ? { is: 'not-run', ...why } : { is: 'too-late' })
  }

  #unanswered(cause: string): void {
    this.#end({
      is: 'unanswered',
      message: `The command was sent to ${this.owner.address}, and no answer came: ${cause}`,
    })
  }

  #end(fate: Fate): void {
    // A read that was given up may still get its reply.
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.home.runtime.deadlines.cancel(this.#readCheck)
    this.budget.give(this.call.bytes)
    this.#span?.end(outcomeOf(fate))
    this.home.afterForward(this.call, this.owner, fate)
  }
}

function fieldsOf({ extras, handOver }: Call, span: Span | undefined): string | undefined {
  if (extras === undefined && handOver === undefined) return undefined
  const members = JSON.stringify({ ...extras, trace: span?.trace ?? extras?.trace, runHere: handOver && true }).slice(
    1,
    -1,
  )
  return members && `${members},`
}

function outcomeOf(fate: Fate): { status: string; code: string } {
  if (fate.is === 'answered') return fate.result
  if (fate.is === 'unanswered') return { status: 'unknown', code: fate.is }
  return fate.is === 'not-run' && fate.refusal
    ? { status: 'refused', code: fate.refusal.refused }
    : { status: 'not-executed', code: fate.is === 'not-run' ? fate.reason : fate.is }
}
