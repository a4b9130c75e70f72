import type { Observer } from '@wow/cluster-core'
import { optionNamesProblem } from '@wow/cluster-core/toolkit'
import { CallSpan } from './call-span.ts'
import { handlerSpan } from './handler-span.ts'
import { innerSpan } from './inner-span.ts'
import { BoundedNames, Methods } from './labels.ts'
import { Providers, type OtelOptions } from './providers.ts'

/** An `observer` for nodes and clients, which gives their traces and metrics to OpenTelemetry. Several may share it. */
export function otelObserver(options: OtelOptions = {}): Observer {
  const problem =
    optionNamesProblem(options, ['tracerProvider', 'meterProvider']) ??
    providerProblem('tracerProvider', options.tracerProvider, 'getTracer') ??
    providerProblem('meterProvider', options.meterProvider, 'getMeter')
  if (problem !== undefined) throw new TypeError(`otelObserver: ${problem}`)
  const providers = new Providers(options)
  const { tracer } = providers
  const methods = new Methods()
  const subscriptions = new BoundedNames()
  return {
    begin(stage) {
      if (stage.name === 'send' || stage.name === 'receive')
        return new CallSpan(stage, tracer, methods, providers.instruments()[stage.name])
      if (stage.name !== 'handle') return innerSpan(stage, tracer, methods)
      const subscription = subscriptions.label(stage.subscription)
      return handlerSpan({ ...stage, subscription }, tracer, providers.instruments().handle)
    },
    watch: (status) => providers.watch(status),
  }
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
