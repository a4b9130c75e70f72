// What a decide returns, when plain events are not enough.
import type { Unwidened } from '../data/data-types.ts'

export interface Acceptance<Event, Value> {
  readonly decision: 'accept'
  readonly events: readonly Event[]
  readonly value: Value
}

export interface Rejection<Code extends string = string, Details = unknown> {
  readonly decision: 'reject'
  readonly code: Code
  readonly message: string
  readonly details: Details
}

export interface Postponement {
  readonly decision: 'retry-later'
  readonly reason: string
}

export type Decision<Event> = readonly Event[] | Acceptance<Event, unknown> | Rejection | Postponement

/** Commits the events and gives the caller a value, the same one again for each repeat of the request id. */
export function accept<
  Type extends string,
  Event extends { readonly type: Type; readonly data?: Unwidened } = never,
  Value = undefined,
>(events: readonly Event[], value?: Value): Acceptance<NoInfer<Event>, Value> {
  return { decision: 'accept', events, value: value as Value }
}

/** Decides against the command. That is logged, so a repeat of the request id is rejected again. */
export function reject<Code extends string, Details = undefined>(
  code: Code,
  explanation: string | { message?: string; details?: Details } = {},
): Rejection<Code, NoInfer<Details>> {
  const { message = code, details } =
    typeof explanation === 'string' ? { message: explanation, details: undefined } : explanation
  return { decision: 'reject', code, message, details: details as Details }
}

/** Decides nothing and logs nothing: the caller gets RETRY_LATER, and may try the same request id again. */
export function retryLater(reason = 'The command cannot be decided yet'): Postponement {
  return { decision: 'retry-later', reason }
}
