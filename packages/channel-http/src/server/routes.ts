import type { ChannelReceiver, Reply } from '@wow/cluster-core'
import { shielded } from '@wow/cluster-core/toolkit'
import { parseJson } from '../framing/json-bytes.ts'
import { FORWARD_PATH, JSON_TYPE, mediaType, PIPELINE_TYPE, SIGNALS_PATH } from '../protocol.ts'
import type { Exchange } from './exchange.ts'
import { deliver, encodeReply, readForward, tooLarge } from './forwards.ts'
import type { OpenForwards } from './open-forwards.ts'
import { ServedPipeline } from './served-pipeline.ts'

const FORWARD_TYPES = `${JSON_TYPE}, ${PIPELINE_TYPE}`

export function route(exchange: Exchange, receiver: ChannelReceiver, openForwards: OpenForwards): void {
  const { headers, environment } = exchange
  const method = headers[':method']
  const path = headers[':path']?.split('?', 1)[0]
  const isForward = path === FORWARD_PATH
  if (!isForward && path !== SIGNALS_PATH) {
    return exchange.reject(404, `This port serves only ${FORWARD_PATH} and ${SIGNALS_PATH}`)
  }
  if (isForward && method === 'HEAD') return exchange.respond(204, { 'accept-post': FORWARD_TYPES })
  if (method !== 'POST') {
    const allow = isForward ? 'HEAD, POST' : 'POST'
    return exchange.reject(405, `${path} takes only ${allow}`, { allow })
  }

  const denial = environment.credentials.check(headers)
  if (denial) return exchange.reject(denial.status, denial.message, { 'www-authenticate': 'Bearer' })

  const type = mediaType(headers['content-type'] ?? '')
  if (type === JSON_TYPE) return isForward ? serveForward(exchange, receiver) : serveSignals(exchange, receiver)
  if (type === PIPELINE_TYPE && isForward) return new ServedPipeline(exchange, receiver, openForwards).serve()
  const accepted = isForward ? FORWARD_TYPES : JSON_TYPE
  exchange.reject(415, `Content-Type must be one of: ${accepted}`, { 'accept-post': accepted })
}

function serveForward(exchange: Exchange, receiver: ChannelReceiver): void {
  const answer = (seq: number | undefined, reply: Reply): void =>
    exchange.respond(200, { 'content-type': JSON_TYPE }, encodeReply(seq, reply))
  exchange.readBody((body) => {
    if (body.isTooLong) return answer(undefined, tooLarge(body.maxBytes))
    const forward = readForward(body.take())
    if (typeof forward === 'string') return exchange.reject(400, forward)
    deliver(receiver, forward, (reply) => answer(forward.seq, reply))
  })
}

function serveSignals(exchange: Exchange, receiver: ChannelReceiver): void {
  exchange.readBody((body) => {
    if (body.isTooLong) return exchange.reject(413, `The body is longer than the limit of ${body.maxBytes} bytes`)
    const signals = parseJson(body.take())
    if (!Array.isArray(signals)) {
      const problem = signals instanceof Error ? signals.message : 'it is no JSON array'
      return exchange.reject(400, `Not a list of signals: ${problem}`)
    }
    for (const signal of signals) shielded(() => receiver.onSignal?.(signal))
    // Whatever the callers do once their waits have ended goes first.
    exchange.environment.context.clock.defer(() => exchange.respond(204, {}))
  })
}
