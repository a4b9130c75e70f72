import { types } from 'node:util'

/** Throws if the user's code gave a promise where nothing can wait for one. */
export function refusePromise<T>(value: T | Promise<unknown>, message: string): asserts value is T {
  if (!types.isPromise(value)) return
  // Nobody will wait for it, and a rejection that nobody handles ends the process.
  value.catch(() => {})
  throw new TypeError(message)
}
