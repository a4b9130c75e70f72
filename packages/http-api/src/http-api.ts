import { Buffer } from 'node:buffer'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { PassThrough, Readable } from 'node:stream'
import { getRequestListener, type HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { errorText, parseOptions, quote } from '@wow/cluster-core/internal'
import type { Caller } from '@wow/kernel'
import type { Answer } from './answer.ts'
import { Endpoints } from './endpoints.ts'
import { settingsSchemaFor, type HttpApiOptions } from './options.ts'
import { Problem } from './problem.ts'

export interface HttpApi {
  /** For Hono, and other servers that use `Request` and `Response`. It never rejects. */
  readonly fetch: (request: Request) => Promise<Response>
  /** For node:http, Express and Fastify. */
  readonly listener: (request: IncomingMessage, response: ServerResponse) => void
  /** Ends the open streams and any later ones, so that the server can close. Browsers reconnect. Other routes go on. */
  endStreams(): void
}

/** Throws a `TypeError` for a wrong option, and for a schema that JSON Schema cannot express. */
export function httpApi(caller: Caller, options: HttpApiOptions): HttpApi {
  if (typeof caller?.ref !== 'function')
    throw new TypeError(`httpApi: the first argument must be a node or a client, not ${quote(caller)}`)
  const endpoints = new Endpoints(caller, parseOptions('httpApi', settingsSchemaFor(caller), options))
  const serve = async (request: Request, bindings: unknown): Promise<Response> => {
    const { incoming, outgoing } = bindings as HttpBindings
    send(await endpoints.answer(request, { incoming, wasRead: incoming.readableDidRead }), outgoing)
    return RESPONSE_ALREADY_SENT
  }
  // The library's `Request` is made only as far as it is used.
  const listener = getRequestListener(serve, {
    overrideGlobalObjects: false,
    errorHandler: (error) => responseOf(Problem.invalid(`The URL cannot be used: ${errorText(error)}`).answer),
  })
  return {
    fetch: async (request) => responseOf(await endpoints.answer(request), request),
    listener: (request, response) => void listener(request, response),
    endStreams: () => endpoints.endStreams(),
  }
}

function send({ status, headers, body }: Answer, response: ServerResponse): void {
  if (typeof body === 'function') {
    // Or else the connection of an ended stream would keep the server from closing.
    response.shouldKeepAlive = false
    if (response.socket === null) closeWithConnection(response)
    return body(response.writeHead(status, headers))
  }
  headers['content-length'] = String(Buffer.byteLength(body))
  response.writeHead(status, headers).end(body)
}

/** Node.js 22 never closes a pipelined response that still waits for its turn when the connection closes. */
function closeWithConnection(response: ServerResponse): void {
  const { socket } = response.req
  const close = (): void => {
    if (response.socket === null && !response.destroyed) response.destroy().emit('close')
  }
  if (socket.destroyed) close()
  else socket.setMaxListeners(0).once('close', close)
}

function responseOf({ status, headers, body }: Answer, request?: Request): Response {
  if (typeof body !== 'function') return new Response(request?.method === 'HEAD' ? null : body, { status, headers })
  const sink = new PassThrough()
  const stream = Readable.toWeb(sink, { strategy: { highWaterMark: 1, size: () => 1 } })
  body(sink)
  if (request!.signal.aborted) sink.destroy()
  request!.signal.addEventListener('abort', () => sink.destroy())
  return new Response(stream as ReadableStream, { status, headers })
}
