import { randomBytes } from 'node:crypto'
import { performance } from 'node:perf_hooks'
import { ROOT_CONTEXT, SpanKind, trace, TraceFlags, type Histogram, type Span as OtelSpan } from '@opentelemetry/api'
import type { Span } from '@wow/cluster-core'
import type { HandlerStage } from '@wow/kernel'
import { isError } from './labels.ts'
import { endSpan, runWithin, type Tracing } from './spans.ts'
import { SUBSCRIPTION_LABEL } from './status-metrics.ts'
import { readTrace } from './trace-text.ts'

/** As many as an SDK keeps by default. */
const MAX_LINKS = 128

/** The standard samplers ignore links and follow the parent, so the first link is also the parent. */
export function handlerSpan(
  { subscription, events, links }: HandlerStage,
  { tracer, mayStartTrace }: Tracing,
  durations: Histogram,
): Span {
  const startedAt = performance.now()
  const labels = {
    'messaging.system': 'wow',
    'messaging.operation.name': 'process',
    [SUBSCRIPTION_LABEL]: subscription,
  }
  const commits = links.slice(0, MAX_LINKS).flatMap((link) => readTrace(link, 'remote') ?? [])
  const options = {
    kind: SpanKind.CONSUMER,
    attributes: { ...labels, 'messaging.operation.type': 'process', 'messaging.batch.message_count': events },
    links: commits.map((context) => ({ context })),
  }
  const parent = commits[0] ? trace.setSpanContext(ROOT_CONTEXT, commits[0]) : ROOT_CONTEXT
  const span =
    commits[0] || mayStartTrace() ? tracer.startSpan(`process ${subscription}`, options, parent) : unsampledSpan()
  return {
    within: (work) => runWithin(span, work),
    end(outcome) {
      if (outcome === undefined) return span.end()
      const attributes = isError(outcome) ? { ...labels, 'error.type': outcome.code } : labels
      durations.record((performance.now() - startedAt) / 1000, attributes, ROOT_CONTEXT)
      endSpan(span, outcome, attributes)
    },
  }
}

/** An unsampled parent, which keeps the handler's own spans from starting traces. */
function unsampledSpan(): OtelSpan {
  const [traceId, spanId] = [randomBytes(16).toString('hex'), randomBytes(8).toString('hex')]
  return trace.wrapSpanContext({ traceId, spanId, traceFlags: TraceFlags.NONE })
}
