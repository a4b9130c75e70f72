// The text in a row's `events` and `answer`, and that of a stored error.
import { errorText, MAX_RESULT_DEPTH } from '@wow/cluster-core/internal'
import { copyData, fieldFor, withDecoded } from './codec.ts'
import type { LoggedOutcome } from './outcomes.ts'

export interface AnyEvent {
  readonly type: string
  readonly data?: unknown
}

const ANY_SIZE = { maxBytes: Infinity, maxDepth: MAX_RESULT_DEPTH }

/** For tools that write rows themselves. No schema checks the events. */
export function encodeEvents(events: readonly AnyEvent[]): string {
  return JSON.stringify(
    events.map(({ type, data }) => ({ type, ...fieldFor('data', copyData(data, 'data', ANY_SIZE)) })),
  )
}

/** A row's events as they were logged, before any upcaster or schema. */
export function decodeEvents(text: string | null): AnyEvent[] {
  const events: AnyEvent[] = text === null ? [] : JSON.parse(text)
  for (let index = 0; index < events.length; index++) events[index] = withDecoded('data', events[index]!)
  return events
}

export function decodeAnswer(text: string): LoggedOutcome {
  return withDecodedOutcome(JSON.parse(text))
}

/** For a logged outcome or a result. */
export function withDecodedOutcome<Given extends { readonly status: string }>(outcome: Given): Given {
  return withDecoded(outcome.status === 'committed' ? 'value' : 'details', outcome)
}

export function storableText(error: unknown): string {
  return errorText(error).toWellFormed().replaceAll('\0', '\uFFFD')
}
