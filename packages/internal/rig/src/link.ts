import { connect, type Socket } from 'node:net'
import { LOOPBACK } from './loopback.ts'

/** Past this, a side is no longer read, so that TCP itself holds the sender back. */
const MAX_HELD_BYTES = 1 << 20

/** What one side did, to be repeated to the other. */
type Signal = Buffer | 'end' | 'reset'

export interface LinkOptions {
  readonly targetPort: number
  readonly dark: boolean
  readonly delayMs: () => number
  readonly onClosed: () => void
}

/** One proxied connection. While it is dark nothing crosses it, not even its opening or its end. */
export class Link {
  readonly #client: Socket
  readonly #options: LinkOptions
  readonly #queue: { from: Socket; signal: Signal; dueAt: number }[] = []
  #target: Socket | undefined
  #timer: NodeJS.Timeout | undefined
  #heldBytes = 0
  #dark: boolean

  constructor(client: Socket, options: LinkOptions) {
    this.#client = client
    this.#options = options
    this.#dark = options.dark
    this.#watch(client)
    this.#deliver()
  }

  setDark(dark: boolean): void {
    this.#dark = dark
    this.#deliver()
  }

  cut(): void {
    this.#dark = true
    clearTimeout(this.#timer)
    for (const socket of [this.#client, this.#target]) if (socket) reset(socket)
    this.#options.onClosed()
  }

  #watch(from: Socket): Socket {
    const pass = (signal: Signal): void => {
      this.#queue.push({ from, signal, dueAt: performance.now() + this.#options.delayMs() })
      if (typeof signal !== 'string') this.#heldBytes += signal.length
      this.#deliver()
      if (this.#heldBytes > MAX_HELD_BYTES) from.pause()
    }
    return from
      .on('data', pass)
      .on('end', () => pass('end'))
      .on('error', () => pass('reset'))
      .on('drain', () => this.#deliver())
      .on('close', () => this.#deliver())
  }

  #deliver(): void {
    clearTimeout(this.#timer)
    if (this.#dark) return
    const client = this.#client
    const target = (this.#target ??= this.#watch(
      connect({ host: LOOPBACK, port: this.#options.targetPort, allowHalfOpen: true, noDelay: true }),
    ))
    while (this.#queue[0] && this.#queue[0].dueAt <= performance.now()) {
      const { from, signal } = this.#queue.shift()!
      const to = from === client ? target : client
      if (signal === 'reset') return this.cut()
      if (signal === 'end') to.end()
      else {
        this.#heldBytes -= signal.length
        to.write(signal)
      }
    }
    const next = this.#queue[0]
    if (next) this.#timer = setTimeout(() => this.#deliver(), Math.max(next.dueAt - performance.now(), 0))
    else if (client.destroyed && target.destroyed) this.#options.onClosed()
    this.#throttle(client, target)
    this.#throttle(target, client)
  }

  #throttle(from: Socket, to: Socket): void {
    if (to.writableNeedDrain || this.#heldBytes > MAX_HELD_BYTES) from.pause()
    else from.resume()
  }
}

/** A socket that is still opening, or already closing, cannot send a reset. */
function reset(socket: Socket): void {
  if (socket.connecting || socket.writableEnded) socket.destroy()
  else if (!socket.destroyed) socket.resetAndDestroy()
}
