import {
  metrics,
  trace,
  type Histogram,
  type MeterProvider,
  type Tracer,
  type TracerProvider,
} from '@opentelemetry/api'
import { Durations } from './durations.ts'
import { WatchedNodes, type ReadStatus } from './watched-nodes.ts'

const SCOPE = '@wow/otel'

/** The buckets that the semantic conventions advise for both RPC and messaging. */
const BUCKETS_IN_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10]

export interface OtelOptions {
  /** Default: the global one, whenever that is registered. */
  readonly tracerProvider?: TracerProvider | undefined
  /** Default: the global one, whenever that is registered. */
  readonly meterProvider?: MeterProvider | undefined
  /**
   * The share of calls outside any trace that may start one. The others never reach the SDK, so this is cheaper than a
   * sampler with the same ratio. Default: 1.
   */
  readonly rootRatio?: number | undefined
}

/** The API's tracers follow an SDK that is registered later. Its meters do not, so each use looks for a new provider. */
export class Providers {
  readonly tracer: Tracer
  readonly #givenMeters: MeterProvider | undefined
  readonly #nodes = new Set<ReadStatus>()
  #meters: MeterProvider | undefined
  #instruments: Instruments | undefined

  constructor({ tracerProvider = trace.getTracerProvider(), meterProvider }: OtelOptions) {
    this.tracer = tracerProvider.getTracer(SCOPE)
    this.#givenMeters = meterProvider
  }

  instruments(): Instruments {
    const meters = this.#givenMeters ?? metrics.getMeterProvider()
    if (meters === this.#meters) return this.#instruments!
    const instruments = instrumentsOf(meters)
    for (const node of this.#nodes) {
      this.#instruments?.nodes.remove(node)
      instruments.nodes.add(node)
    }
    this.#meters = meters
    return (this.#instruments = instruments)
  }

  watch(node: ReadStatus): () => void {
    this.instruments().nodes.add(node)
    this.#nodes.add(node)
    return () => {
      this.#nodes.delete(node)
      this.#instruments?.nodes.remove(node)
    }
  }
}

export interface Instruments {
  readonly send: Durations
  readonly receive: Durations
  readonly handle: Histogram
  readonly lateness: Durations
  readonly nodes: WatchedNodes
}

/** Shared by observers, whose callbacks would otherwise overwrite each other's values. */
const instrumentsByProvider = new WeakMap<MeterProvider, Instruments>()

function instrumentsOf(provider: MeterProvider): Instruments {
  const instruments = instrumentsByProvider.get(provider) ?? createInstruments(provider)
  instrumentsByProvider.set(provider, instruments)
  return instruments
}

function createInstruments(provider: MeterProvider): Instruments {
  const meter = provider.getMeter(SCOPE)
  const duration = (name: string, description: string): Histogram =>
    meter.createHistogram(name, { description, unit: 's', advice: { explicitBucketBoundaries: BUCKETS_IN_SECONDS } })
  const nodes = new WatchedNodes(meter)
  const send = new Durations(duration('rpc.client.call.duration', 'From a call to its result, retries included.'))
  const receive = new Durations(duration('rpc.server.call.duration', 'From the arrival of a forward to its reply.'))
  const handle = duration('messaging.process.duration', "One call of a subscription's handler, and its checkpoint.")
  const lateness = new Durations(
    duration('wow.timer.lateness', 'From the time at which a timer was due to its firing.'),
  )
  // The SDK runs such callbacks before it collects the histograms, so each collection has every call that has ended.
  meter.addBatchObservableCallback(() => {
    send.beforeCollection()
    receive.beforeCollection()
    lateness.beforeCollection()
  }, nodes.observables)
  return { send, receive, handle, lateness, nodes }
}
