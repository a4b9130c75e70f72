import { ClusterChannelError, type OutgoingForward, type Reply, type Reservation } from '@wow/cluster-core'
import {
  backoffMs,
  parseReply,
  ReservationQueue,
  SilenceWatch,
  TIMED_OUT,
  type DeadlineQueue,
} from '@wow/cluster-core/toolkit'
import type { Wires } from './wires.ts'

export interface PeerSetup {
  readonly wires: Wires
  readonly deadlines: DeadlineQueue
  readonly service: string
  readonly from: string
  readonly streams: number
  readonly connectTimeoutMs: number
  readonly answerGraceMs: number
}

/** One channel's connection to one address. */
export class MemoryPeer {
  readonly #queue: ReservationQueue
  readonly #watch: SilenceWatch
  #hasConnection = false
  #connecting: PromiseWithResolvers<void> | undefined
  /** How to fail each exchange that is under way. */
  readonly #open = new Set<(error: ClusterChannelError) => void>()
  #streamsInUse = 0
  #closed = false
  #onIdle: (() => void) | undefined

  constructor(
    private readonly setup: PeerSetup,
    private readonly to: string,
  ) {
    this.#queue = new ReservationQueue(setup.streams, (forward) => this.#send(forward).finally(() => this.#free()))
    this.#watch = new SilenceWatch(setup.deadlines.clock, {
      probe: () => (this.#hasConnection ? setup.wires.ping(setup.from, to, () => this.#watch.heard()) : this.#dial()),
      fellSilent: () => {
        this.#endConnect(this.#silenceError())
        this.#queue.failWaiting(this.#silenceError())
      },
    })
  }

  get isConnected(): boolean {
    return this.#hasConnection && !this.#watch.isSilent
  }

  get reservationCount(): number {
    return this.#queue.taken + this.#queue.waiting
  }

  reserve(): Reservation {
    const reservation = this.#queue.reserve()
    if (this.#watch.isSilent) {
      // The caller may release the reservation without awaiting `turn`. Avoid an unhandled rejection.
      reservation.turn?.catch(() => {})
      this.#queue.failWaiting(this.#silenceError())
    }
    return reservation
  }

  signal(signalJson: string): void {
    const { wires, from } = this.setup
    if (this.#closed || this.#watch.isSilent || this.#refusal()) return
    wires.carrySignal(from, this.to, () => {
      if (this.#refusal() === undefined) wires.endpoints.get(this.to)!.receiveSignal(signalJson)
    })
  }

  /** Calls back as soon as no reservation is held, which may be at once. */
  whenIdle(callback: () => void): void {
    if (this.#queue.taken === 0) callback()
    else this.#onIdle = callback
  }

  connect(): Promise<void> {
    if (this.isConnected) return Promise.resolve()
    if (this.#watch.isSilent) return Promise.reject(this.#silenceError())
    if (this.#connecting) return this.#connecting.promise
    const { promise } = (this.#connecting = Promise.withResolvers())
    this.#watch.connecting()
    this.#dial()
    return promise
  }

  disconnect(): void {
    this.#hasConnection = false
    this.#watch.stop()
    const error = new ClusterChannelError(`The connection to ${this.to} was lost`, { unsent: false })
    for (const fail of this.#open) fail(error)
  }

  close(): void {
    this.#closed = true
    this.#queue.failWaiting(unsent('The channel is closed'))
    this.disconnect()
  }

  #free(): void {
    this.#queue.free()
    if (this.#queue.taken === 0) this.#onIdle?.()
  }

  #silenceError(): ClusterChannelError {
    return unsent(`No connection to ${this.to}: it has not answered for a second`)
  }

  /** A silent peer is dialed again while earlier attempts still hang. */
  #dial(): void {
    const { wires, deadlines, from, connectTimeoutMs } = this.setup
    const connecting = this.#connecting
    this.#exchange<void>(deadlines.clock.now() + connectTimeoutMs, (resolve, reject) =>
      wires.whenRunning(this.to, () => {
        const refusal = this.#refusal()
        wires.carry(this.to, from, () => (refusal ? reject(refusal) : resolve()))
      }),
    ).then(
      () => {
        if (this.#closed) return this.#endConnect(unsent('The channel is closed'))
        this.#hasConnection = true
        this.#watch.connecting()
        this.#watch.heard()
        this.#endConnect()
      },
      (cause: ClusterChannelError) => {
        const isAwaited = connecting !== undefined && connecting === this.#connecting
        // A peer that refuses the connection has responded, so it is no longer silent.
        if (isAwaited || (cause.unsent && this.#watch.isSilent)) this.#watch.stop()
        if (!isAwaited) return
        this.#endConnect(
          new ClusterChannelError(`No connection to ${this.to}: ${cause.message}`, { unsent: true, cause }),
        )
      },
    )
  }

  #endConnect(error?: ClusterChannelError): void {
    if (error) this.#connecting?.reject(error)
    else this.#connecting?.resolve()
    this.#connecting = undefined
  }

  async #send(forward: OutgoingForward): Promise<Reply> {
    const { deadline } = forward
    const { wires, deadlines, from } = this.setup
    const { clock } = deadlines
    if (!this.isConnected) await deadlines.within(deadline, this.connect())
    for (let refusals = 1; clock.now() < deadline && this.isConnected; refusals++) {
      if (this.#streamsInUse < (wires.faults.apply('cap', from, this.to) ?? Infinity)) return this.#forward(forward)
      await deadlines.sleep(Math.min(backoffMs(clock, refusals, { firstMs: 2, maxMs: 50 }), deadline - clock.now()))
    }
    throw unsent(`Could not open a stream to ${this.to}`)
  }

  async #forward({ commandJson, fieldsJson = '', deadline }: OutgoingForward): Promise<Reply> {
    const { wires, deadlines, from, answerGraceMs } = this.setup
    const { to } = this
    const timeoutMs = deadline - deadlines.clock.now()
    const peerDeadline = (wires.endpoints.get(to)?.now() ?? 0) + timeoutMs
    const forwardJson = `{"timeoutMs":${timeoutMs},"deadline":${peerDeadline},${fieldsJson}"command":${commandJson}}`
    this.#streamsInUse++
    try {
      return await this.#exchange<Reply>(deadline + answerGraceMs, (resolve, reject) => {
        const reset = (): void =>
          wires.carry(to, from, () => reject(new ClusterChannelError('The stream was reset', { unsent: false })))
        if (wires.faults.hits('drop before-delivery', from, to)) return
        if (wires.faults.hits('reset before-delivery', from, to)) return reset()
        const refusal = this.#refusal()
        if (refusal) {
          this.#hasConnection = false
          if (!this.#connecting) this.#watch.stop()
          return wires.carry(to, from, () => reject(refusal))
        }
        void wires.endpoints
          .get(to)!
          .receive(forwardJson)
          .then((reply) => {
            if (wires.faults.hits('drop after-delivery', from, to)) return
            if (wires.faults.hits('reset after-delivery', from, to)) return reset()
            const parsed = parseReply(JSON.parse(JSON.stringify(reply)))
            if (parsed === undefined) return reset()
            wires.carry(to, from, () => {
              this.#watch.heard()
              resolve(parsed)
            })
          })
          .catch(reset)
      })
    } finally {
      this.#streamsInUse--
    }
  }

  /** Carries a request to the peer, where `onArrival` runs even if this end has given up by then. */
  async #exchange<T>(
    until: number,
    onArrival: (resolve: (answer: T) => void, reject: (error: ClusterChannelError) => void) => void,
  ): Promise<T> {
    const { wires, deadlines, from } = this.setup
    if (this.#closed) throw unsent('The channel is closed')
    const { promise, resolve, reject } = Promise.withResolvers<T>()
    this.#open.add(reject)
    wires.carry(from, this.to, () => onArrival(resolve, reject))
    const answer = await deadlines.within(until, promise).finally(() => this.#open.delete(reject))
    if (answer === TIMED_OUT) throw new ClusterChannelError(`${this.to} did not answer in time`, { unsent: false })
    return answer
  }

  #refusal(): ClusterChannelError | undefined {
    const { wires, from, service } = this.setup
    const endpoint = wires.endpoints.get(this.to)
    if (wires.faults.hits('cut', from, this.to)) return unsent('the link is cut')
    const reason = endpoint ? endpoint.refusalReason(service) : 'nothing listens there'
    return reason === undefined ? undefined : unsent(reason)
  }
}

function unsent(message: string): ClusterChannelError {
  return new ClusterChannelError(message, { unsent: true })
}
