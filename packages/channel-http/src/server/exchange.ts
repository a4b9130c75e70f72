import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerHttp2Stream } from 'node:http2'
import type { Environment } from '../environment.ts'
import { BoundedBytes } from '../framing/bounded-bytes.ts'
import { CLOCK_HEADER } from '../protocol.ts'

/** How long a body, or a line once it has begun, may take to arrive. */
export const READ_TIMEOUT_MS = 30_000
/** How long a request may go on after it has been answered. */
const LINGER_MS = 1000

/** One request and its response. The sender may be gone at any moment, and then responding does nothing. */
export class Exchange {
  constructor(
    readonly stream: ServerHttp2Stream,
    readonly headers: IncomingHttpHeaders,
    readonly environment: Environment,
  ) {
    // A failed stream is closed too, and that is all there is to do about it.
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
    const { context, deadlines } = this.environment
    const linger = deadlines.add(context.clock.now() + LINGER_MS, () => stream.end().close())
    stream.on('close', () => deadlines.cancel(linger))
    stream.resume()
    if (body !== undefined) stream.write(body)
    // A node stops its upload when it is turned down, and must not start the next beside it, so the response waits
    // for that. curl stops short of the length that it declared, which breaks the stream, so there it cannot wait.
    if (this.headers['content-length'] === undefined) stream.on('end', () => stream.end())
    else stream.end()
  }

  reject(status: number, message: string, headers?: OutgoingHttpHeaders): void {
    const textHeaders = { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' }
    this.respond(status, { ...textHeaders, ...headers }, `${message}\n`)
  }

  /** Calls back when the whole body has arrived, or answers 408 itself. */
  readBody(onBody: (body: BoundedBytes) => void): void {
    const body = new BoundedBytes(this.environment.context.maxForwardBytes)
    this.read(
      (chunk) => body.add(chunk),
      () => onBody(body),
    )
  }

  /** The same for a body that is taken as it comes. */
  read(onChunk: (chunk: Buffer) => void, onAll: () => void): void {
    const { stream } = this
    const { context, deadlines } = this.environment
    const onEnd = (): void => {
      deadlines.cancel(timeout)
      onAll()
    }
    const timeout = deadlines.add(context.clock.now() + READ_TIMEOUT_MS, () => {
      stream.off('data', onChunk).off('end', onEnd)
      this.reject(408, `The body did not arrive within ${READ_TIMEOUT_MS} ms`)
    })
    stream.on('data', onChunk)
    stream.on('end', onEnd)
    stream.on('close', () => deadlines.cancel(timeout))
  }
}
