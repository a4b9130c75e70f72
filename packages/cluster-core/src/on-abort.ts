const callbacksBySignal = new WeakMap<AbortSignal, Set<() => void>>()

/**
 * Calls back when the signal aborts, and returns a function that stops listening. Thousands of commands may share one
 * signal, and an `EventTarget` searches its listeners at each change, so they share one listener.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = callbacksBySignal.get(signal) ?? listenTo(signal)
  callbacks.add(callback)
  return () => void callbacks.delete(callback)
}

function listenTo(signal: AbortSignal): Set<() => void> {
  const callbacks = new Set<() => void>()
  callbacksBySignal.set(signal, callbacks)
  signal.addEventListener('abort', () => callbacks.forEach((callback) => callback()), { once: true })
  return callbacks
}
