import type { ChannelReceiver, Reply } from '@wow/cluster-core'
import { shielded } from '@wow/cluster-core/internal'
import { leadingSeq, parseJson } from '../framing/json-bytes.ts'
import { LineSplitter } from '../framing/line-splitter.ts'
import {
  FORWARD_PATH,
  JSON_TYPE,
  LINES_TYPE,
  mediaType,
  SERVICE_HEADER,
  SIGNAL_TYPES_HEADER,
  SIGNALS_PATH,
} from '../protocol.ts'
import { OVER_BUDGET } from './body-budget.ts'
import type { Exchange } from './exchange.ts'
import { BUSY, deliver, encodeReply, readForward, tooLarge } from './forwards.ts'
import { ServedPipeline, type OpenForwards } from './served-pipeline.ts'

const CHALLENGE = { 'www-authenticate': 'Bearer' }
const TYPES = `${JSON_TYPE}, ${LINES_TYPE}`

export function route(exchange: Exchange, receiver: ChannelReceiver, openForwards: OpenForwards): void {
  const { headers, environment } = exchange
  const method = headers[':method']
  const path = headers[':path']?.split('?', 1)[0]
  const isForward = path === FORWARD_PATH
  if (!isForward && path !== SIGNALS_PATH) {
    return exchange.reject(404, `This port serves only ${FORWARD_PATH} and ${SIGNALS_PATH}`)
  }
  if (isForward && method === 'HEAD') return serveHandshake(exchange)
  if (method !== 'POST') {
    const allow = isForward ? 'HEAD, POST' : 'POST'
    return exchange.reject(405, `${path} takes only ${allow}`, { allow })
  }

  const denial = environment.credentials.check(headers)
  if (denial) return exchange.reject(denial.status, denial.message, CHALLENGE)

  const type = mediaType(headers['content-type'] ?? '')
  if (type === JSON_TYPE) return isForward ? serveForward(exchange, receiver) : serveSignalList(exchange, receiver)
  if (type !== LINES_TYPE)
    return exchange.reject(415, `Content-Type must be one of: ${TYPES}`, { 'accept-post': TYPES })
  return isForward ? new ServedPipeline(exchange, receiver, openForwards).serve() : serveSignalLines(exchange, receiver)
}

/** A sender that would be denied must not count this node as reachable. A proxy's health check names no service. */
function serveHandshake(exchange: Exchange): void {
  const { headers, environment } = exchange
  const denial = headers[SERVICE_HEADER] === undefined ? undefined : environment.credentials.check(headers)
  if (denial) exchange.respond(denial.status, CHALLENGE)
  else exchange.respond(204, { 'accept-post': TYPES, [SIGNAL_TYPES_HEADER]: TYPES })
}

function serveForward(exchange: Exchange, receiver: ChannelReceiver): void {
  const answer = (seq: number | undefined, reply: Reply): void =>
    exchange.respond(200, { 'content-type': JSON_TYPE }, encodeReply(seq, reply))
  exchange.readBody(
    (body) => {
      if (body.isTooLong) return answer(undefined, tooLarge(body.maxBytes))
      const json = body.take()
      const forward = readForward(json)
      if (typeof forward === 'string') return exchange.reject(400, forward)
      deliver(receiver, forward, json, (reply) => answer(forward.seq, reply))
    },
    (start) => answer(leadingSeq(start), BUSY),
  )
}

function serveSignalList(exchange: Exchange, receiver: ChannelReceiver): void {
  exchange.readBody(
    (body) => {
      if (body.isTooLong) return exchange.reject(413, `The body is longer than the limit of ${body.maxBytes} bytes`)
      const signals = parseJson(body.take())
      if (!Array.isArray(signals)) {
        const problem = signals instanceof Error ? signals.message : 'it is not a JSON array'
        return exchange.reject(400, `Not a list of signals: ${problem}`)
      }
      for (const signal of signals) deliverSignal(receiver, signal)
      // Respond later, so that the callers whom these signals woke run first.
      exchange.environment.context.clock.defer(() => exchange.respond(204, {}))
    },
    () => exchange.reject(429, OVER_BUDGET),
  )
}

/** Delivers each line as it arrives. Bad lines are skipped, and the response describes the first of them. */
function serveSignalLines(exchange: Exchange, receiver: ChannelReceiver): void {
  const { maxForwardBytes } = exchange.environment.context
  let problem: [status: number, message: string] | undefined
  const splitter = new LineSplitter(maxForwardBytes, {
    line(json) {
      const signal = parseJson(json)
      if (signal instanceof Error) problem ??= [400, `Not a signal: ${signal.message}`]
      else deliverSignal(receiver, signal)
    },
    longLine: () => void (problem ??= [413, `A line is longer than the limit of ${maxForwardBytes} bytes`]),
  })
  exchange.read({
    buffer: splitter,
    onChunk: (chunk) => splitter.push(chunk),
    onEnd() {
      splitter.endLine()
      if (problem) exchange.reject(...problem)
      else exchange.respond(204, {})
    },
    onRefused: () => exchange.reject(429, OVER_BUDGET),
  })
}

function deliverSignal(receiver: ChannelReceiver, signal: unknown): void {
  shielded(() => receiver.onSignal?.(signal))
}
