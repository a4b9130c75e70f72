export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'
}

/** Throws if the user's code gave a promise where nothing can wait for one. */
export function refusePromise<T>(value: T | PromiseLike<unknown>, message: string): asserts value is T {
  if (!isThenable(value)) return
  // Nobody will wait for it, and an unhandled rejection ends the process.
  Promise.resolve(value).catch(() => {})
  throw new TypeError(message)
}
