// The text in a row's `events` and `answer`.
import { MAX_RESULT_DEPTH } from '@wow/cluster-core/toolkit'
import type { LoggedAnswer } from '../answers.ts'
import type { AnyEvent } from '../state/evolver.ts'
import { copyData, fieldFor, withDecoded } from './codec.ts'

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

export function decodeAnswer(text: string): LoggedAnswer {
  return withDecodedAnswer(JSON.parse(text))
}

/** For a logged answer or a result. */
export function withDecodedAnswer<Given extends { readonly status: string }>(answer: Given): Given {
  return withDecoded(answer.status === 'committed' ? 'value' : 'details', answer)
}
