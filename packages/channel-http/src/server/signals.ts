import type { ChannelReceiver } from '@wow/cluster-core'
import { shielded } from '@wow/cluster-core/internal'
import { parseJson } from '../framing/json-bytes.ts'
import { LineSplitter } from '../framing/line-splitter.ts'
import { OVER_BUDGET } from './body-budget.ts'
import type { Exchange } from './exchange.ts'

export function serveSignalList(exchange: Exchange, receiver: ChannelReceiver): void {
  exchange.readBody(
    (body) => {
      if (body.isTooLong) return exchange.reject(413, `The body is longer than the limit of ${body.maxBytes} bytes`)
      const signals = parseJson(body.take())
      if (!Array.isArray(signals)) {
        const problem = signals instanceof Error ? signals.message : 'it is no JSON array'
        return exchange.reject(400, `Not a list of signals: ${problem}`)
      }
      for (const signal of signals) hand(receiver, signal)
      // Whatever the callers do once their waits have ended goes first.
      exchange.environment.context.clock.defer(() => exchange.respond(204, {}))
    },
    () => exchange.reject(429, OVER_BUDGET),
  )
}

/** Each line counts as soon as it has come. A bad one harms no other, and the first is named in the response. */
export function serveSignalLines(exchange: Exchange, receiver: ChannelReceiver): void {
  const { maxForwardBytes } = exchange.environment.context
  let fault: [status: number, message: string] | undefined
  const splitter = new LineSplitter(maxForwardBytes, {
    line(json) {
      const signal = parseJson(json)
      if (signal instanceof Error) fault ??= [400, `Not a signal: ${signal.message}`]
      else hand(receiver, signal)
    },
    longLine: () => void (fault ??= [413, `A line is longer than the limit of ${maxForwardBytes} bytes`]),
  })
  exchange.read({
    buffer: splitter,
    onChunk: (chunk) => splitter.push(chunk),
    onEnd() {
      splitter.endLine()
      if (fault) exchange.reject(...fault)
      else exchange.respond(204, {})
    },
    onRefused: () => exchange.reject(429, OVER_BUDGET),
  })
}

function hand(receiver: ChannelReceiver, signal: unknown): void {
  shielded(() => receiver.onSignal?.(signal))
}
