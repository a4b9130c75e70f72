// Helpers for the maps that hold the data. No name contains a NUL, so the keys are unambiguous.
import type { AggregateKind, StreamName } from '@wow/kernel'

export type Scope = Pick<StreamName, 'service' | 'context'>

export function kindKey({ service, context, aggregate }: AggregateKind): string {
  return `${service}\0${context}\0${aggregate}`
}

export function kindOf(key: string): AggregateKind {
  const [service, context, aggregate] = key.split('\0') as [string, string, string]
  return { service, context, aggregate }
}

export function streamKey(stream: StreamName): string {
  return `${kindKey(stream)}\0${stream.id}`
}

export function partitionKey({ service, context }: Scope, partition: number): string {
  return `${service}\0${context}\0${partition}`
}

/** The map's value for the key, which is created on first use. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  let value = map.get(key)
  if (value === undefined) map.set(key, (value = create()))
  return value
}
