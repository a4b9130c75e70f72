const TIMEOUT_MS = 8000

/** Rejects with a message for the operator. */
export async function fetchJson<Value>(file: string, signal: AbortSignal): Promise<Value> {
  // A relative URL would inherit a `user:password@` from the address bar, which `fetch` refuses.
  const url = new URL(file, location.origin + location.pathname)
  const response = await fetch(url, { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]) }).catch(
    () => {
      throw new Error('The console’s server does not answer.')
    },
  )
  const type = response.headers.get('content-type') ?? ''
  if (response.ok && type.startsWith('application/json')) return response.json()
  const reason = type.startsWith('text/plain') ? (await response.text()).slice(0, 500) : ''
  throw new Error(reason || `The server answered with status ${response.status} and no data. You may have to sign in.`)
}
