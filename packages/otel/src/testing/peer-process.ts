// A node in a process of its own, with a global SDK that samples nothing by itself. It answers a message with its spans.
import { trace } from '@opentelemetry/api'
import { AlwaysOffSampler, ParentBasedSampler } from '@opentelemetry/sdk-trace'
import { createNode } from '@wow/kernel'
import { otelObserver } from '@wow/otel'
import { shop } from './shop.ts'
import { telemetry } from './telemetry.ts'

const [file, partitions] = process.argv.slice(2)
const { providers, tracer, spans } = telemetry(new ParentBasedSampler({ root: new AlwaysOffSampler() }))
trace.setGlobalTracerProvider(providers.tracerProvider)
process.on('disconnect', () => process.exit())
const { options } = shop(file!, { tracer, ship: () => {} })
await createNode({ ...options, partitions: Number(partitions), observer: otelObserver() })
process.on('message', () => process.send!(spans()))
process.send!('ready')
