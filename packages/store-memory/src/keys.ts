// No name holds a NUL, so these keys are unambiguous.
import type { StreamName } from '@wow/kernel'

export type Scope = Pick<StreamName, 'service' | 'context'>
export type AggregateType = Omit<StreamName, 'id'>

export function typeKey({ service, context, aggregate }: AggregateType): string {
  return `${service}\0${context}\0${aggregate}`
}

export function streamKey(stream: StreamName): string {
  return `${typeKey(stream)}\0${stream.id}`
}

export function partitionKey({ service, context }: Scope, partition: number): string {
  return `${service}\0${context}\0${partition}`
}
