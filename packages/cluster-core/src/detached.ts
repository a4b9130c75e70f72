import { AsyncResource } from 'node:async_hooks'

const contextAtImport = new AsyncResource('wow')

/**
 * Runs work that serves many callers outside the async context of the caller that triggered it. Otherwise the
 * user's code in it would see that caller's `AsyncLocalStorage` values.
 */
export function detached<T>(work: () => T): T {
  return contextAtImport.runInAsyncScope(work)
}
