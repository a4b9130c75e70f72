// No name holds a NUL, so these keys are unambiguous.
import type { AggregateKind, StreamName } from '@wow/kernel'

export type Scope = Pick<StreamName, 'service' | 'context'>

export function typeKey({ service, context, aggregate }: AggregateKind): string {
  return `${service}\0${context}\0${aggregate}`
}

export function kindOf(key: string): AggregateKind {
  const [service, context, aggregate] = key.split('\0') as [string, string, string]
  return { service, context, aggregate }
}

export function streamKey(stream: StreamName): string {
  return `${typeKey(stream)}\0${stream.id}`
}

export function partitionKey({ service, context }: Scope, partition: number): string {
  return `${service}\0${context}\0${partition}`
}
