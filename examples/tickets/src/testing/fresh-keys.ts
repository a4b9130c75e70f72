// Preloaded into the run's processes. It makes the classic mistake: a new idempotency key for each attempt.
const realFetch = fetch
globalThis.fetch = (url, init) =>
  realFetch(url, init && { ...init, headers: { ...init.headers, 'idempotency-key': crypto.randomUUID() } })
