import type { Histogram, MeterProvider } from '@opentelemetry/api'
import { Durations } from './durations.ts'
import { WatchedNodes } from './watched-nodes.ts'

export const SCOPE = '@wow/otel'

/** What the conventions advise, for both RPC and messaging. */
const BUCKETS_IN_SECONDS = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10]

export interface Instruments {
  readonly send: Durations
  readonly receive: Durations
  readonly handle: Histogram
  readonly nodes: WatchedNodes
}

/** Shared by observers, whose callbacks would otherwise overwrite each other's values. */
const made = new WeakMap<MeterProvider, Instruments>()

export function instrumentsOf(provider: MeterProvider): Instruments {
  const instruments = made.get(provider) ?? createInstruments(provider)
  made.set(provider, instruments)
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
  // The SDK runs such callbacks before it collects the histograms, so each collection has every call that has ended.
  meter.addBatchObservableCallback(() => {
    send.beforeCollection()
    receive.beforeCollection()
  }, nodes.observables)
  return { send, receive, handle, nodes }
}
