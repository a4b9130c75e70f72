// Steps that the stages' spans have in common.
import {
  context,
  ROOT_CONTEXT,
  SpanStatusCode,
  trace,
  type Attributes,
  type Context,
  type Span as OtelSpan,
} from '@opentelemetry/api'
import { isError, type Outcome } from './labels.ts'
import { readTrace } from './trace-text.ts'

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
