import { context } from '@opentelemetry/api'
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks'
import { MeterProvider, MetricReader, type MetricData } from '@opentelemetry/sdk-metrics'
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider, type Sampler } from '@opentelemetry/sdk-trace'

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable())

class ReaderOnDemand extends MetricReader {
  protected override async onShutdown(): Promise<void> {}
  protected override async onForceFlush(): Promise<void> {}
}

export type ExportedSpan = ReturnType<ReturnType<typeof telemetry>['spans']>[number]

/** The real SDK, exporting to memory. */
export function telemetry(sampler?: Sampler) {
  const exporter = new InMemorySpanExporter()
  const reader = new ReaderOnDemand()
  const tracerProvider = new TracerProvider({ sampler, spanProcessors: [new SimpleSpanProcessor({ exporter })] })
  const metrics = async (): Promise<MetricData[]> => {
    const { resourceMetrics, errors } = await reader.collect()
    if (errors.length > 0) throw errors[0]
    return resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics)
  }
  return {
    providers: { tracerProvider, meterProvider: new MeterProvider({ readers: [reader] }) },
    tracer: tracerProvider.getTracer('user'),
    metrics,
    /** As plain data, in the order in which they ended. */
    spans: () =>
      exporter.getFinishedSpans().map((span) => ({
        name: span.name,
        kind: span.kind,
        status: span.status,
        attributes: span.attributes,
        events: span.events,
        id: span.spanContext().spanId,
        traceId: span.spanContext().traceId,
        traceState: span.spanContext().traceState?.serialize(),
        parentId: span.parentSpanContext?.spanId,
        links: span.links.map((link) => link.context.spanId),
        pid: process.pid,
      })),
    /** A metric's values, or a histogram's counts, by the values of the given labels. */
    async values(name: string, ...labels: string[]): Promise<Record<string, number>> {
      const points = (await metrics()).find(({ descriptor }) => descriptor.name === name)?.dataPoints ?? []
      return Object.fromEntries(
        points.map(({ attributes, value }) => [
          labels.flatMap((label) => attributes[label] ?? []).join(' '),
          typeof value === 'number' ? value : value.count,
        ]),
      )
    },
  }
}

/** Each span as its name, or with children as `{ name: children }`. */
export function treeOf(spans: readonly ExportedSpan[], parentId?: string): unknown[] {
  return spans
    .filter((span) => span.parentId === parentId)
    .map(({ name, id }) => {
      const children = treeOf(spans, id)
      return children.length > 0 ? { [name]: children } : name
    })
}
