import { SpanKind, type Attributes, type Tracer } from '@opentelemetry/api'
import type { Span, Stage } from '@wow/cluster-core'
import type { Methods } from './labels.ts'
import { endSpan, parentContext, runWithin } from './spans.ts'
import { writeTrace } from './trace-text.ts'

type InnerStage = Extract<Stage, { parent: string }>

/** A stage between the ends of a call. Only sampled commands have them. */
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
