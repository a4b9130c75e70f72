// What a decide returns, when plain events are not enough.

export interface Acceptance<Event, Value> {
  readonly decision: 'accept'
  readonly events: readonly Event[]
  readonly value: Value
}

export interface Rejection {
  readonly decision: 'reject'
  readonly code: string
  readonly message: string
  readonly details: unknown
}

export interface Postponement {
  readonly decision: 'retry-later'
  readonly reason: string
}

export type Decision<Event> = readonly Event[] | Acceptance<Event, unknown> | Rejection | Postponement

/** Commits the events and gives the caller a value, the same one again for each repeat of the request id. */
export function accept<Type extends string, Event extends { readonly type: Type } = never, Value = undefined>(
  events: readonly Event[],
  value?: Value,
): Acceptance<Event, Value> {
  return { decision: 'accept', events, value: value as Value }
}

/** Decides against the command. That is logged, so a repeat of the request id is rejected again. */
export function reject(code: string, explanation: string | { message?: string; details?: unknown } = {}): Rejection {
  const { message = code, details } =
    typeof explanation === 'string' ? { message: explanation, details: undefined } : explanation
  return { decision: 'reject', code, message, details }
}

/** Decides nothing and logs nothing: the caller gets RETRY_LATER, and may try the same request id again. */
export function retryLater(reason = 'The command cannot be decided yet'): Postponement {
  return { decision: 'retry-later', reason }
}
