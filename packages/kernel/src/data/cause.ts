// A row's `cause` names the row that led to it. The text starts with the same prefix for all rows of one aggregate, and
// then sorts by position. It is stored, so it must never change.
import type { AggregateKey } from '@wow/cluster-core'

export interface Cause extends AggregateKey {
  readonly position: number
}

/** Each part follows its length, so no prefix is the start of another. */
export function causePrefix({ context, aggregate, id }: AggregateKey): string {
  return `${context.length}:${context}${aggregate.length}:${aggregate}${id.length}:${id}`
}

/** A letter gives the number of digits: `a9` sorts before `b10`. */
export function encodeCause(cause: Cause): string {
  const digits = String(cause.position)
  return causePrefix(cause) + String.fromCharCode(96 + digits.length) + digits
}

export function decodeCause(text: string): Cause {
  let at = 0
  const nextPart = (): string => {
    const start = text.indexOf(':', at) + 1
    at = start + Number(text.slice(at, start - 1))
    return text.slice(start, at)
  }
  return { context: nextPart(), aggregate: nextPart(), id: nextPart(), position: Number(text.slice(at + 1)) }
}

/** The store looks up a cause during an append, where a malformed one would fail the whole batch. */
export function causeProblem(text: string | undefined): string | undefined {
  const cause = decodeCause(text ?? '')
  return Number.isSafeInteger(cause.position) && encodeCause(cause) === text ? undefined : 'cause must name a row'
}
