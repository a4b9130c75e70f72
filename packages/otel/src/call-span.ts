import { performance } from 'node:perf_hooks'
import { context, SpanKind, type Span as OtelSpan } from '@opentelemetry/api'
import type { Command, Span, Stage } from '@wow/cluster-core'
import { keyProblem, MAX_ID_BYTES } from '@wow/cluster-core/internal'
import type { Durations } from './durations.ts'
import { methodName, type Method, type MethodKey, type Methods, type Outcome } from './labels.ts'
import { endSpan, isInTrace, parentContext, type Tracing } from './spans.ts'
import { writeTrace } from './trace-text.ts'

type CallStage = Extract<Stage, { name: 'send' | 'receive' }>

/** Times the sender's or the receiver's end of a call. Made for every command, sampled or not. */
export class CallSpan implements Span {
  readonly trace: string | undefined
  readonly #startedAt = performance.now()
  readonly #method: Method
  /** Set if the method has no label yet. A copy, since the caller may reuse its command object. */
  readonly #unlabelled: MethodKey | undefined
  readonly #span: OtelSpan | undefined

  constructor(
    stage: CallStage,
    tracing: Tracing,
    private readonly methods: Methods,
    private readonly durations: Durations,
  ) {
    const { command } = stage
    this.#method = methods.of(command)
    if (this.#method === methods.other)
      this.#unlabelled = { context: command.context, aggregate: command.aggregate, type: command.type ?? command.kind }
    const span = (this.#span = startSpan(tracing, stage, this.#method))
    this.trace = span && writeTrace(span.spanContext())
    if (span?.isRecording()) addIds(span, command)
  }

  end(outcome?: Outcome): void {
    const span = this.#span
    if (outcome === undefined) return span?.end()
    const method = this.#unlabelled ? this.methods.afterOutcome(this.#unlabelled, outcome) : this.#method
    const attributes = method.attributesOf(outcome)
    this.durations.add(performance.now() - this.#startedAt, attributes)
    if (span === undefined) return
    if (method !== this.#method) span.updateName(method.name)
    else if (this.#unlabelled && span.isRecording()) addOriginalMethod(span, this.#unlabelled)
    endSpan(span, outcome, attributes)
  }
}

function startSpan(
  { tracer, mayStartTrace }: Tracing,
  stage: CallStage,
  { name, attributes }: Method,
): OtelSpan | undefined {
  if (stage.name === 'send') {
    const active = context.active()
    if (!mayStartTrace() && !isInTrace(active)) return undefined
    return tracer.startSpan(name, { kind: SpanKind.CLIENT, attributes }, active)
  }
  // Without a parent, the sender has decided against a trace.
  const parent = parentContext(stage.parent, 'remote')
  return parent && tracer.startSpan(name, { kind: SpanKind.SERVER, attributes }, parent)
}

function addIds(span: OtelSpan, { id, requestId }: Partial<Command>): void {
  for (const [key, value] of Object.entries({ 'wow.aggregate.id': id, 'wow.request.id': requestId }))
    if (keyProblem(key, value, MAX_ID_BYTES) === undefined) span.setAttribute(key, value!)
}

function addOriginalMethod(span: OtelSpan, key: MethodKey): void {
  const original = methodName(key)
  if (original !== undefined) span.setAttribute('rpc.method_original', original)
}
