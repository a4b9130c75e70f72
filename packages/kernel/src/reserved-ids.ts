// The request ids that the kernel derives. Callers often pass on their own callers' keys, and whoever could take one of
// these first could swallow a reaction.
const PREFIX = 'wow:'

/** Logged rows depend on it: it must never change. */
export function reservedId(...parts: string[]): string {
  return PREFIX + parts.join(':')
}

/** A tombstone's, which no command can have taken. */
export function erasureId(requestId: string): string {
  const start = reservedId('erase', '')
  return requestId.startsWith(start) ? requestId : start + requestId
}

export function reservedIdProblem(requestId: unknown): string | undefined {
  const isReserved = typeof requestId === 'string' && requestId.startsWith(PREFIX)
  return isReserved ? `A requestId may not start with "${PREFIX}", which is kept for reactions` : undefined
}
