import { metrics, trace, type MeterProvider, type Tracer, type TracerProvider } from '@opentelemetry/api'
import { instrumentsOf, SCOPE, type Instruments } from './instruments.ts'
import type { ReadStatus } from './watched-nodes.ts'

export interface OtelOptions {
  /** Default: the global one, whenever that is registered. */
  readonly tracerProvider?: TracerProvider | undefined
  /** Default: the global one, whenever that is registered. */
  readonly meterProvider?: MeterProvider | undefined
  /**
   * Of the calls that are part of no trace, the share that may start one. The others never reach the SDK, which makes
   * this cheaper than a sampler with the same ratio. Default: 1.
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
