// Helpers that all spans share, and the spans of the stages inside a call.
import {
  context,
  isSpanContextValid,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Attributes,
  type Context,
  type Span as OtelSpan,
  type Tracer,
} from '@opentelemetry/api'
import type { Span, Stage } from '@wow/cluster-core'
import { isError, type Methods, type Outcome } from './labels.ts'
import { readTrace, writeTrace } from './trace-text.ts'

export interface Tracing {
  readonly tracer: Tracer
  /** A random choice by `rootRatio`. It matters only for a span without a parent. */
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

type InnerStage = Extract<Stage, { parent: string }>

/** The span of a stage inside a call, such as forward, decide or commit. Only sampled commands have these. */
export function innerSpan(stage: InnerStage, tracer: Tracer, methods: Methods): Span | undefined {
  const parent = parentContext(stage.parent, 'local')
  if (parent === undefined) return undefined
  const method = methods.of(stage.command)
  const options =
    stage.name === 'forward'
      ? { kind: SpanKind.CLIENT, attributes: { ...method.attributes, ...serverOf(stage.address) } }
      : { attributes: method.attributes }
  const span = tracer.startSpan(`wow.${stage.name}`, options, parent)
  return {
    trace: writeTrace(span.spanContext()),
    within: (work) => runWithin(span, work),
    end: (outcome) => (outcome ? endSpan(span, outcome, method.attributesOf(outcome)) : span.end()),
  }
}

function serverOf(address: string): Attributes {
  const [, host, port] = /^\[?(.+?)\]?:(\d+)$/.exec(address) ?? []
  return host ? { 'server.address': host, 'server.port': Number(port) } : { 'server.address': address }
}
