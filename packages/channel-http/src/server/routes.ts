import type { ChannelReceiver, Reply } from '@wow/cluster-core'
import { leadingSeq } from '../framing/json-bytes.ts'
import { FORWARD_PATH, JSON_TYPE, mediaType, LINES_TYPE, SIGNAL_TYPES_HEADER, SIGNALS_PATH } from '../protocol.ts'
import type { Exchange } from './exchange.ts'
import { BUSY, deliver, encodeReply, readForward, tooLarge } from './forwards.ts'
import type { OpenForwards } from './open-forwards.ts'
import { ServedPipeline } from './served-pipeline.ts'
import { serveSignalLines, serveSignalList } from './signals.ts'

const TYPES = `${JSON_TYPE}, ${LINES_TYPE}`

export function route(exchange: Exchange, receiver: ChannelReceiver, openForwards: OpenForwards): void {
  const { headers, environment } = exchange
  const method = headers[':method']
  const path = headers[':path']?.split('?', 1)[0]
  const isForward = path === FORWARD_PATH
  if (!isForward && path !== SIGNALS_PATH) {
    return exchange.reject(404, `This port serves only ${FORWARD_PATH} and ${SIGNALS_PATH}`)
  }
  if (isForward && method === 'HEAD')
    return exchange.respond(204, { 'accept-post': TYPES, [SIGNAL_TYPES_HEADER]: TYPES })
  if (method !== 'POST') {
    const allow = isForward ? 'HEAD, POST' : 'POST'
    return exchange.reject(405, `${path} takes only ${allow}`, { allow })
  }

  const denial = environment.credentials.check(headers)
  if (denial) return exchange.reject(denial.status, denial.message, { 'www-authenticate': 'Bearer' })

  const type = mediaType(headers['content-type'] ?? '')
  if (type === JSON_TYPE) return isForward ? serveForward(exchange, receiver) : serveSignalList(exchange, receiver)
  if (type !== LINES_TYPE)
    return exchange.reject(415, `Content-Type must be one of: ${TYPES}`, { 'accept-post': TYPES })
  return isForward ? new ServedPipeline(exchange, receiver, openForwards).serve() : serveSignalLines(exchange, receiver)
}

function serveForward(exchange: Exchange, receiver: ChannelReceiver): void {
  const answer = (seq: number | undefined, reply: Reply): void =>
    exchange.respond(200, { 'content-type': JSON_TYPE }, encodeReply(seq, reply))
  exchange.readBody(
    (body) => {
      if (body.isTooLong) return answer(undefined, tooLarge(body.maxBytes))
      const forward = readForward(body.take())
      if (typeof forward === 'string') return exchange.reject(400, forward)
      deliver(receiver, forward, (reply) => answer(forward.seq, reply))
    },
    (start) => answer(leadingSeq(start), BUSY),
  )
}
