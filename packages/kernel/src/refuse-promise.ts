import { types } from 'node:util'
import { isThenable } from '@wow/cluster-core/toolkit'

/** Throws if the user's code gave a promise where nothing can wait for one. */
export function refusePromise<T>(value: T | Promise<unknown>, message: string): asserts value is T {
  // The first test is the quicker one.
  if (!isThenable(value) || !types.isPromise(value)) return
  // Nobody will wait for it, and a rejection that nobody handles ends the process.
  value.catch(() => {})
  throw new TypeError(message)
}
