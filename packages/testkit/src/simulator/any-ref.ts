import { ReadError, type Ref, type Schemas, type SomeAggregate } from '@wow/kernel'
import type { TestCaller } from '../cluster/test-caller.ts'
import type { Target } from '../history/history.ts'

export type AnyRef = Ref<unknown, Schemas, Record<string, unknown>>

export function refOf(caller: TestCaller, aggregate: SomeAggregate, id: string): AnyRef {
  return caller.ref(aggregate as never, id) as AnyRef
}

export function targetOf({ context, name }: SomeAggregate, id: string): Target {
  return { context, aggregate: name, id }
}

export function orReadError<T>(reading: Promise<T>): Promise<T | ReadError> {
  return reading.catch((error: unknown) => (error instanceof ReadError ? error : Promise.reject(error)))
}
