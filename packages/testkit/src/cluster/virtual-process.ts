import type { Clock, ClusterChannel, Reply, Timer } from '@wow/cluster-core'

/** A node's view of the shared clock, with its own origin and wall time. While frozen or killed, it runs no callback. */
export class VirtualProcess implements Clock {
  wallOffsetMs = 0
  state: 'running' | 'frozen' | 'killed' = 'running'
  /** How many of its timers have neither run nor been cancelled. */
  pendingTimers = 0
  /** When it was last thawed, on the shared clock. */
  thawedAt = -Infinity
  #backlog: (() => void)[] = []

  constructor(
    private readonly world: Clock,
    readonly originMs: number,
  ) {}

  now(): number {
    return this.originMs + this.world.now()
  }

  wallNow(): number {
    return this.world.wallNow() + this.wallOffsetMs
  }

  random(): number {
    return this.world.random()
  }

  setTimer(delayMs: number, callback: () => void): Timer {
    let pending = true
    const end = (): boolean => {
      if (!pending) return false
      pending = false
      this.pendingTimers--
      return true
    }
    this.pendingTimers++
    const timer = this.world.setTimer(delayMs, () => this.#whenRunning(() => end() && callback()))
    return { cancel: () => end() && timer.cancel() }
  }

  defer(callback: () => void): void {
    this.setTimer(0, callback)
  }

  /** Callbacks that became due meanwhile run on later turns, so a test can act on a node whose timers have not yet fired. */
  thaw(): void {
    if (this.state !== 'frozen') return
    this.state = 'running'
    this.thawedAt = this.world.now()
    for (const callback of this.#backlog.splice(0)) this.world.defer(() => this.#whenRunning(callback))
  }

  /** Settles as the promise does, but only while this process is running. */
  hear<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      promise.then(
        (value) => this.#whenRunning(() => resolve(value)),
        (error: unknown) => this.#whenRunning(() => reject(error)),
      )
    })
  }

  /** The same channel, but what arrives on it, and each signal that it sends, waits while this process is frozen. */
  attach(channel: ClusterChannel, onReply: (reply: Reply) => void = () => {}): ClusterChannel {
    return {
      answerGraceMs: channel.answerGraceMs,
      open: (context) => channel.open(context),
      listen: (receiver) =>
        channel.listen({
          receive: (forward) => new Promise((resolve) => this.#whenRunning(() => resolve(receiver.receive(forward)))),
          onSignal: (signal) => this.#whenRunning(() => receiver.onSignal?.(signal)),
        }),
      isConnected: (address) => channel.isConnected(address),
      connect: (address) => this.hear(channel.connect(address)),
      reserve: (address) => {
        const reservation = channel.reserve(address)
        return {
          turn: reservation.turn && this.hear(reservation.turn),
          send: (forward) => this.hear(reservation.send(forward)).then((reply) => (onReply(reply), reply)),
          release: () => reservation.release(),
        }
      },
      signal: (address, signal) => this.#whenRunning(() => channel.signal(address, signal)),
      forget: (address) => channel.forget(address),
      close: (timeoutMs) => channel.close(timeoutMs),
    }
  }

  #whenRunning(callback: () => void): void {
    if (this.state === 'running') callback()
    else if (this.state === 'frozen') this.#backlog.push(callback)
  }
}
