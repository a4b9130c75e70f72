// An aggregate's view as server-sent events.
import { hash } from 'node:crypto'
import type { Writable } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Reading } from '@wow/kernel'
import type { Answer } from './answer.ts'
import type { ExposedView } from './expose.ts'
import type { Settings } from './options.ts'
import { CLOSING, ERASED, type Problem } from './problem.ts'

/** The response's headers wait this long for the first view, so that a failure can still get an error status. */
const FIRST_VIEW_MS = 1000
const RECONNECT = 'retry: 1000\n\n'
const HEARTBEAT = 'event: heartbeat\ndata: {}\n\n'
/** The last header keeps nginx from buffering. */
const HEADERS = {
  'content-type': 'text/event-stream',
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
}

interface Message {
  readonly view: ExposedView
  readonly id: string
  readonly event: string
}

/** The streams of one aggregate share each state, and so its message. */
const messages = new WeakMap<object, Message>()

export interface StreamSource {
  /** A tagged watch. */
  readonly readings: AsyncIterableIterator<Reading<unknown>>
  readonly view: ExposedView
  /** The id of the message that the reader has already. */
  readonly lastEventId: string | null
  /** Rejects once the reader may no longer see this aggregate. */
  readonly reauthorize: () => Promise<void>
  readonly problemOf: (error: unknown) => Problem
}

/** A stream with no view. An `EventSource` gives up for good at any status but 200, and after this it tries again. */
export function passingFault(problem: Problem): Answer {
  return { status: 200, headers: { ...HEADERS }, body: RECONNECT + problemEvent(problem) }
}

export class ViewStream {
  #sink: Writable | undefined
  #timers: NodeJS.Timeout[] = []
  /** Set while the sink's buffer is full. */
  #blocked: { beats: number; readonly resume: () => void } | undefined
  #isAuthorizing = false
  #hasEnded = false

  constructor(
    private readonly source: StreamSource,
    private readonly settings: Pick<Settings, 'heartbeatMs' | 'reauthorizeMs'>,
    private readonly onEnd: () => void,
  ) {}

  /** Rejects with what keeps it from giving a first view. */
  async open(): Promise<Answer> {
    const first = this.#nextEvent(this.source.lastEventId)
    try {
      if ((await Promise.race([first, sleep(FIRST_VIEW_MS, '', { ref: false })])) === undefined) throw CLOSING
    } catch (error) {
      this.end()
      throw error
    }
    return { status: 200, headers: { ...HEADERS }, body: (sink) => void this.#run(sink, first) }
  }

  end(problem?: Problem): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    for (const timer of this.#timers) clearInterval(timer)
    void this.source.readings.return!()
    this.onEnd()
    // A reader that takes nothing would keep an ended stream open.
    if (this.#blocked) this.#sink!.destroy()
    else if (this.#sink?.destroyed === false) this.#sink.end(problem ? problemEvent(problem) : '')
    this.#blocked?.resume()
  }

  async #run(sink: Writable, first: Promise<string | undefined>): Promise<void> {
    const { heartbeatMs, reauthorizeMs } = this.settings
    if (this.#hasEnded) return void sink.end(RECONNECT)
    this.#sink = sink
    if (sink.destroyed) return this.end()
    sink.on('close', () => this.end()).on('drain', () => this.#blocked?.resume())
    this.#timers = [
      setInterval(() => this.#beat(), heartbeatMs),
      setInterval(() => void this.#reauthorize(), reauthorizeMs),
    ]
    sink.write(RECONNECT)
    try {
      // While it waits for the reader, the watch keeps only the newest state.
      for (let event = await first; event !== undefined && !this.#hasEnded; event = await this.#nextEvent(null)) {
        if (event === '' || sink.write(event)) continue
        await new Promise<void>((resume) => (this.#blocked = { beats: 0, resume }))
        this.#blocked = undefined
      }
      this.end()
    } catch (error) {
      this.end(this.source.problemOf(error))
    }
  }

  /** Empty if the reader has this view already, and nothing once the watch has ended. */
  async #nextEvent(knownId: string | null): Promise<string | undefined> {
    const { done, value: reading } = await this.source.readings.next()
    if (done) return undefined
    if (reading.erased) throw ERASED
    const { id, event } = sharedMessageOf(this.source.view, reading)
    return id === knownId ? '' : event
  }

  #beat(): void {
    if (this.#blocked === undefined) this.#sink!.write(HEARTBEAT)
    else if (++this.#blocked.beats >= 2) this.end()
  }

  async #reauthorize(): Promise<void> {
    // An `authorize` that hangs must not leave the stream open.
    if (this.#isAuthorizing) return this.end()
    this.#isAuthorizing = true
    await this.source.reauthorize().catch((error: unknown) => this.end(this.source.problemOf(error)))
    this.#isAuthorizing = false
  }
}

function sharedMessageOf(view: ExposedView, reading: Reading<unknown>): Message {
  const { state } = reading
  if (typeof state !== 'object' || state === null) return messageOf(view, reading)
  let known = messages.get(state)
  if (known?.view !== view) messages.set(state, (known = messageOf(view, reading)))
  return known
}

/** The id covers the text too, since a deploy may change the view of a version. */
function messageOf(view: ExposedView, { state, tag }: Reading<unknown>): Message {
  const text = view.textOf(state)
  const id = `${tag}.${hash('sha256', text, 'base64url').slice(0, 8)}`
  return { view, id, event: `id: ${id}\ndata: ${text}\n\n` }
}

function problemEvent({ text }: Problem): string {
  return `event: problem\ndata: ${text}\n\n`
}
