import { once } from 'node:events'
import { connect, type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http2'
import { onTestFinished } from 'vitest'
import { command } from './nodes.ts'

export function forwardText(seq: number | undefined, requestId: string, body?: unknown): string {
  return JSON.stringify({ seq, timeoutMs: 5000, command: command(requestId, body) })
}

/** A plain HTTP/2 client, for requests that the channel would never make. */
export function rawClient(address: string) {
  const session = connect(`http://${address}`).on('error', () => {})
  onTestFinished(() => session.destroy())

  function start(headers: OutgoingHttpHeaders = {}) {
    const defaults = { ':method': 'POST', ':path': '/wow/internal/forward', 'wow-service': 'bank' }
    const stream = session.request({ ...defaults, 'content-type': 'application/json', ...headers })
    let text = ''
    stream.on('error', () => {})
    stream.setEncoding('utf8').on('data', (chunk) => (text += chunk))
    const response = once(stream, 'response').then(([received]) => received as IncomingHttpHeaders)
    const ended = new Promise((resolve) => stream.on('end', resolve))
    const replies = () =>
      text
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line))
    return { stream, response, ended, replies, text: () => text }
  }

  async function request(headers: OutgoingHttpHeaders, body?: string | Buffer) {
    const { stream, response, ended, text } = start(headers)
    if (!stream.writableEnded) stream.end(body)
    const [received] = await Promise.all([response, ended])
    return { status: received[':status'], headers: received, text: text() }
  }

  async function pipeline(contentType = 'application/x-ndjson') {
    const started = start({ 'content-type': contentType })
    await started.response
    return started
  }

  /** Lets the server handle all that it is willing to read. */
  async function settle(roundTrips = 2) {
    while (roundTrips-- > 0) await new Promise((resolve) => session.ping(resolve))
  }

  return { session, start, request, pipeline, settle }
}
