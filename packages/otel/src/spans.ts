// Steps that the stages' spans have in common.
import {
  context,
  isSpanContextValid,
  ROOT_CONTEXT,
  SpanStatusCode,
  trace,
  type Attributes,
  type Context,
  type Span as OtelSpan,
  type Tracer,
} from '@opentelemetry/api'
import { isError, type Outcome } from './labels.ts'
import { readTrace } from './trace-text.ts'

export interface Tracing {
  readonly tracer: Tracer
  /** A draw, which counts only for a span that would have no parent. */
  mayStartTrace(): boolean
}

export function isInTrace(active: Context): boolean {
  const parent = trace.getSpanContext(active)
  return parent !== undefined && isSpanContextValid(parent)
}

// Lanes and handlers run in the async context of whichever caller woke them, so these start from the root context.

export function parentContext(text: string | undefined, origin: 'local' | 'remote'): Context | undefined {
  const parent = text === undefined ? undefined : readTrace(text, origin)
  return parent && trace.setSpanContext(ROOT_CONTEXT, parent)
}

export function runWithin<T>(span: OtelSpan, work: () => T): T {
  return context.with(trace.setSpan(ROOT_CONTEXT, span), work)
}

/** The status has no description, since a message may quote the user's data. */
export function endSpan(span: OtelSpan, outcome: Outcome, attributes: Attributes): void {
  if (span.isRecording()) {
    span.setAttributes(attributes).setAttribute('wow.status', outcome.status)
    if (isError(outcome)) span.setStatus({ code: SpanStatusCode.ERROR })
  }
  span.end()
}
