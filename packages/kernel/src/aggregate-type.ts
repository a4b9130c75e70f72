import type { JsonLimits } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from './aggregate.ts'
import { EventSchemas } from './data/event-schemas.ts'
import type { AggregateType } from './kernel-parts.ts'
import { UpcasterChain } from './revisions/upcaster-chain.ts'
import { snapshotTagOf } from './snapshots/snapshot-tag.ts'
import { Evolver } from './state/evolver.ts'

export function aggregateTypeOf(aggregate: SomeAggregate, limits: JsonLimits): AggregateType {
  return {
    aggregate,
    evolver: new Evolver(aggregate),
    eventSchemas: new EventSchemas(aggregate.events, limits),
    upcasters: new UpcasterChain(aggregate, limits),
    label: `${aggregate.context}.${aggregate.name}`,
    snapshotTag: snapshotTagOf(aggregate),
  }
}
