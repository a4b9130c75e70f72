import { types } from 'node:util'

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}

/** Throws if the user's code gave a promise where nothing can wait for one. */
export function refusePromise<T>(value: T | PromiseLike<unknown>, message: string): asserts value is T {
  if (!isThenable(value)) return
  // An unhandled rejection ends the process. Other thenables are left alone, since `then` may start a lazy query.
  if (types.isPromise(value)) value.catch(() => {})
  throw new TypeError(message)
}
