// A span's context as Wow carries it: the W3C `traceparent`, and after a space the `tracestate`, if there is one.
import { createTraceState, isSpanContextValid, TraceFlags, type SpanContext } from '@opentelemetry/api'

const TRACE = /^00-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})(?: (.+))?$/
/** The length that W3C asks vendors to pass on. A node drops a much longer trace text, `traceparent` included. */
const MAX_STATE_LENGTH = 512

/** Undefined for an unsampled span, so that its command carries no trace. */
export function writeTrace({ traceId, spanId, traceFlags, traceState }: SpanContext): string | undefined {
  if ((traceFlags & TraceFlags.SAMPLED) === 0) return undefined
  const parent = `00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`
  const state = traceState?.serialize()
  return state && state.length <= MAX_STATE_LENGTH ? `${parent} ${state}` : parent
}

export function readTrace(text: string, origin: 'local' | 'remote'): SpanContext | undefined {
  const [, traceId = '', spanId = '', flags = '', state] = TRACE.exec(text) ?? []
  const read: SpanContext = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: origin === 'remote' }
  if (state !== undefined) read.traceState = createTraceState(state)
  return isSpanContextValid(read) ? read : undefined
}
