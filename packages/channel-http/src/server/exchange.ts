import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from 'node:http2'
import type { Environment } from '../environment.ts'
import { BoundedBytes } from '../framing/bounded-bytes.ts'
import { CLOCK_HEADER } from '../protocol.ts'
import { BudgetClaim, type BudgetShare } from './body-budget.ts'

/** How long a body, or a line once it has begun, may take to arrive. */
export const READ_TIMEOUT_MS = 30_000
/** How long a request's upload may continue after the response. */
const LINGER_MS = 1000

/** Reads a body chunk by chunk. */
export interface BodyReader {
  /** Holds the bytes that are not processed yet. */
  readonly buffer: { readonly keptBytes: number; drop(): Buffer }
  onChunk(chunk: Buffer): void
  onEnd(): void
  /** The body is over the budget. Gets the bytes that were kept, and must respond. */
  onRefused(start: Buffer): void
}

/** One request and its response. The sender may be gone at any moment, and then responding does nothing. */
export class Exchange {
  constructor(
    readonly stream: ServerHttp2Stream,
    readonly headers: IncomingHttpHeaders,
    readonly environment: Environment,
    readonly budgetShare: BudgetShare,
  ) {
    // A failed stream also emits `close`, which does the cleanup.
    stream.on('error', () => {})
  }

  get isGone(): boolean {
    return this.stream.closed || this.stream.destroyed
  }

  /** Sends the headers, and leaves the response open. */
  begin(status: number, headers: OutgoingHttpHeaders): void {
    if (this.isGone) return
    this.stream.respond({ ':status': status, [CLOCK_HEADER]: String(this.environment.context.clock.now()), ...headers })
  }

  respond(status: number, headers: OutgoingHttpHeaders, body?: string): void {
    this.begin(status, headers)
    this.finish(body)
  }

  /** Ends the response. The rest of the request is discarded, with no reset unless it goes on for too long. */
  finish(body?: string): void {
    const { stream } = this
    // Node.js itself ends a response that can have no body.
    if (this.isGone || stream.writableEnded) return
    if (stream.readableEnded) return void stream.end(body)
    const { after, deadlines } = this.environment
    const linger = after(LINGER_MS, () => stream.end().close())
    stream.on('close', () => deadlines.cancel(linger))
    stream.resume()
    if (body !== undefined) stream.write(body)
    // A Wow node stops its upload when refused. End the response only then, so that its next upload does not overlap.
    // curl stops short of its declared content-length, which breaks the stream, so with that header end at once.
    if (this.headers['content-length'] === undefined) stream.on('end', () => stream.end())
    else stream.end()
  }

  reject(status: number, message: string, headers?: OutgoingHttpHeaders): void {
    const textHeaders = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }
    this.respond(status, { ...textHeaders, ...headers }, `${message}\n`)
  }

  /** Calls back when the whole body has arrived or is refused. On a timeout it responds with 408 instead. */
  readBody(onBody: (body: BoundedBytes) => void, onRefused: BodyReader['onRefused']): void {
    const buffer = new BoundedBytes(this.environment.context.maxForwardBytes)
    this.read({ buffer, onChunk: (chunk) => buffer.add(chunk), onEnd: () => onBody(buffer), onRefused })
  }

  /** Like `readBody`, but passes on each chunk as it arrives. */
  read(reader: BodyReader): void {
    const { stream } = this
    const { after, deadlines } = this.environment
    const onData = (chunk: Buffer): void => {
      reader.onChunk(chunk)
      claim.resize(reader.buffer.keptBytes)
    }
    const onEnd = (): void => {
      release()
      reader.onEnd()
    }
    const release = (): void => {
      deadlines.cancel(timeout)
      claim.release()
    }
    const stopReading = (): Buffer => {
      release()
      stream.off('data', onData).off('end', onEnd)
      return reader.buffer.drop()
    }
    const claim = new BudgetClaim(this.budgetShare, () => reader.onRefused(stopReading()))
    const timeout = after(READ_TIMEOUT_MS, () => {
      stopReading()
      this.reject(408, `The body did not arrive within ${READ_TIMEOUT_MS} ms`)
    })
    stream.on('data', onData).on('end', onEnd).on('close', release)
  }
}
