import type { Writable } from 'node:stream'

/** A response, in a form that both node:http and fetch can send cheaply. */
export interface Answer {
  readonly status: number
  readonly headers: Record<string, string>
  /** A function writes a stream, and ends it. */
  readonly body: string | ((sink: Writable) => void)
}

/** `tag` becomes the `ETag`. It names the version and not the code of the view, so it serves `If-Match` and no cache. */
export function jsonAnswer(body: string, tag?: string): Answer {
  const headers: Answer['headers'] = { 'content-type': 'application/json', 'cache-control': 'no-store' }
  if (tag !== undefined) headers.etag = `"${tag}"`
  return { status: 200, headers, body }
}
