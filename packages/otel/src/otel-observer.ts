import type { Observer, Span } from '@wow/cluster-core'
import { optionNamesProblem, quote } from '@wow/cluster-core/toolkit'
import type { TimerStage } from '@wow/kernel'
import { CallSpan } from './call-span.ts'
import type { Durations } from './durations.ts'
import { handlerSpan } from './handler-span.ts'
import { BoundedNames, isError, Methods } from './labels.ts'
import { Providers, type OtelOptions } from './providers.ts'
import { innerSpan, type Tracing } from './spans.ts'

/** An `observer` that reports traces and metrics to OpenTelemetry. Several nodes and clients may share one. */
export function otelObserver(options: OtelOptions = {}): Observer {
  const problem =
    optionNamesProblem(options, ['tracerProvider', 'meterProvider', 'rootRatio']) ??
    providerProblem('tracerProvider', options.tracerProvider, 'getTracer') ??
    providerProblem('meterProvider', options.meterProvider, 'getMeter') ??
    ratioProblem(options.rootRatio)
  if (problem !== undefined) throw new TypeError(`otelObserver: ${problem}`)
  const providers = new Providers(options)
  const { tracer } = providers
  const { rootRatio = 1 } = options
  const tracing: Tracing = { tracer, mayStartTrace: () => Math.random() < rootRatio }
  const methods = new Methods()
  const subscriptions = new BoundedNames()
  return {
    begin(stage) {
      if (stage.name === 'send' || stage.name === 'receive')
        return new CallSpan(stage, tracing, methods, providers.instruments()[stage.name])
      if (stage.name === 'fire') return lateness(stage, methods, providers.instruments().lateness)
      if (stage.name !== 'handle') return innerSpan(stage, tracer, methods)
      const subscription = subscriptions.label(stage.subscription)
      return handlerSpan({ ...stage, subscription }, tracing, providers.instruments().handle)
    },
    watch: (status) => providers.watch(status),
  }
}

/** The timer's command has a span of its own. Only the try that ends the timer counts. */
function lateness({ command, lateMs }: TimerStage, methods: Methods, durations: Durations): Span {
  return {
    end: (outcome) => void (outcome && !isError(outcome) && durations.add(lateMs, methods.of(command).attributes)),
  }
}

function ratioProblem(ratio: unknown): string | undefined {
  if (ratio === undefined || (typeof ratio === 'number' && ratio >= 0 && ratio <= 1)) return undefined
  return `options.rootRatio must be a number from 0 to 1, not ${quote(ratio)}`
}

/** A node ignores what its observer throws, so a wrong provider would otherwise fail in silence. */
function providerProblem<Provider>(
  name: string,
  provider: Provider | undefined,
  method: keyof Provider & string,
): string | undefined {
  if (provider === undefined || typeof provider?.[method] === 'function') return undefined
  return `options.${name} must be a provider with ${method}()`
}
