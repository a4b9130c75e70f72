// Two ways to watch a node. Each is loaded only by the processes that use it.
import type { Observer } from '@wow/cluster-core'
import type { WowNode } from '@wow/kernel'
import { check } from '../durable/work.ts'

export type OnlookerKind = 'console' | 'root-ratio' | 'sampler'

export interface Onlooker {
  readonly observer?: Observer
  watch?(node: WowNode): Promise<void>
  /** Throws unless it has seen the node's work, since an onlooker that is blind costs nothing. */
  stop(): Promise<void>
}

const SAMPLED_SHARE = 0.01

export async function openOnlooker(kind: OnlookerKind | undefined, nodeIndex: number): Promise<Onlooker | undefined> {
  if (kind === 'console') return nodeIndex === 0 ? openConsole() : undefined
  return kind && openTelemetry(kind)
}

/** What an open page does: it fetches the overview once a second. */
async function openConsole(): Promise<Onlooker> {
  const { startConsole } = await import('@wow/console')
  let overview = ''
  let close: () => Promise<void>
  return {
    async watch(node) {
      const running = await startConsole(node)
      const poll = async (): Promise<unknown> => (overview = await (await fetch(`${running.url}overview.json`)).text())
      await poll()
      const polling = setInterval(poll, 1000)
      close = () => (clearInterval(polling), running.stop())
    },
    async stop() {
      await close()
      check(overview.includes('"committed"'), overview)
    },
  }
}

/** The real SDK with its context manager, exporting to nowhere at its default intervals. */
async function openTelemetry(sampledBy: 'root-ratio' | 'sampler'): Promise<Onlooker> {
  const { context } = await import('@opentelemetry/api')
  const { AsyncLocalStorageContextManager } = await import('@opentelemetry/context-async-hooks')
  const { MeterProvider, PeriodicExportingMetricReader } = await import('@opentelemetry/sdk-metrics')
  const { BatchSpanProcessor, ParentBasedSampler, TraceIdRatioBasedSampler, TracerProvider } =
    await import('@opentelemetry/sdk-trace')
  const { otelObserver } = await import('@wow/otel')
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable())
  const exports = { spans: 0, metrics: 0 }
  const exporter = (kind: keyof typeof exports) => ({
    export(_data: unknown, done: (result: { code: 0 }) => void): void {
      exports[kind]++
      done({ code: 0 })
    },
    forceFlush: async () => {},
    shutdown: async () => {},
  })
  const [rootRatio, samplerRatio] = sampledBy === 'sampler' ? [1, SAMPLED_SHARE] : [SAMPLED_SHARE, 1]
  const tracerProvider = new TracerProvider({
    sampler: new ParentBasedSampler({ root: new TraceIdRatioBasedSampler(samplerRatio) }),
    spanProcessors: [new BatchSpanProcessor({ exporter: exporter('spans') })],
  })
  const meterProvider = new MeterProvider({
    readers: [new PeriodicExportingMetricReader({ exporter: exporter('metrics') })],
  })
  return {
    observer: otelObserver({ tracerProvider, meterProvider, rootRatio }),
    async stop() {
      await Promise.all([tracerProvider.shutdown(), meterProvider.shutdown()])
      check(exports.spans > 0 && exports.metrics > 0, exports)
    },
  }
}
