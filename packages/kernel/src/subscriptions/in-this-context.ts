import { AsyncResource } from 'node:async_hooks'
import { types } from 'node:util'
import type { JoinedWrites } from '../ports/checkpoint-store.ts'

/** Binds a callback to the current async context. An async function stays one, since synchronous stores refuse those. */
export function inThisContext(write: JoinedWrites['run']): JoinedWrites['run'] {
  const bound = AsyncResource.bind(write)
  return types.isAsyncFunction(write) ? async (connection) => bound(connection) : bound
}
