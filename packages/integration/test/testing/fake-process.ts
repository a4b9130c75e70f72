import type { Clock, ClusterChannel, Timer } from '@wow/cluster-core'

/** A node's view of the world's clock, with its own origin and wall time. Frozen or killed, it hears nothing. */
export class FakeProcess implements Clock {
  wallOffsetMs = 0
  state: 'running' | 'frozen' | 'killed' = 'running'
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
    let cancelled = false
    const timer = this.world.setTimer(delayMs, () => this.#whenRunning(() => cancelled || callback()))
    return {
      cancel() {
        cancelled = true
        timer.cancel()
      },
    }
  }

  defer(callback: () => void): void {
    this.setTimer(0, callback)
  }

  /** What piled up runs on later turns, so a test can act on a node whose timers have not yet fired. */
  thaw(): void {
    this.state = 'running'
    for (const callback of this.#backlog.splice(0)) this.defer(callback)
  }

  /** Settles as the promise does, once this process can hear of it. */
  hear<T>(promise: Promise<T>): Promise<T> {
    return promise.finally(() => new Promise<void>((resolve) => this.#whenRunning(resolve)))
  }

  /** The same channel, but what arrives on it waits while this process is frozen. */
  attach(channel: ClusterChannel): ClusterChannel {
    return {
      answerGraceMs: channel.answerGraceMs,
      open: (context) => channel.open(context),
      listen: (receiver) =>
        channel.listen({ receive: (forward) => this.hear(Promise.resolve()).then(() => receiver.receive(forward)) }),
      isConnected: (address) => channel.isConnected(address),
      connect: (address) => this.hear(channel.connect(address)),
      reserve: (address) => {
        const reservation = channel.reserve(address)
        return {
          turn: reservation.turn && this.hear(reservation.turn),
          send: (forward) => this.hear(reservation.send(forward)),
          release: () => reservation.release(),
        }
      },
      forget: (address) => channel.forget(address),
      close: (timeoutMs) => channel.close(timeoutMs),
    }
  }

  #whenRunning(callback: () => void): void {
    if (this.state === 'running') callback()
    else if (this.state === 'frozen') this.#backlog.push(callback)
  }
}
