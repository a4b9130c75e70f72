// Turns what a decide returned into what the log will keep, or into the reason why it cannot.
import { ResultCodes } from '@wow/cluster-core'
import { errorText, isRecord, keyProblem, MAX_NAME_BYTES, quote, type JsonLimits } from '@wow/cluster-core/toolkit'
import { notExecutedAnswer, type Answer, type LoggedAnswer } from '../answers.ts'
import { copyData, fieldFor } from '../data/codec.ts'
import { NO_EVENTS, type EventSchemas, type NewEvents } from '../data/event-schemas.ts'
import { refusePromise } from '../refuse-promise.ts'

export type Verdict =
  /** Takes a position in the log, with or without events. */
  | { readonly logged: LoggedAnswer; readonly events: NewEvents }
  /** Stores nothing. `error` is for the node's log. */
  | { readonly logged?: undefined; readonly answer: Answer; readonly error?: unknown }

const COMMITTED: LoggedAnswer = { status: 'committed' }

export function failure(what: string, error: unknown): Verdict {
  return { answer: { status: 'failed', message: `${what}: ${errorText(error)}` }, error }
}

/** Throws where the decision breaks the contract. The verdict shares nothing with it. */
export function verdictOf(decision: unknown, schemas: EventSchemas, limits: JsonLimits): Verdict {
  if (Array.isArray(decision)) return { logged: COMMITTED, events: schemas.checkNew(decision) }
  refusePromise(decision, 'it returned a promise: a decide that does I/O is written { io: async (…) => … }')
  const {
    decision: kind,
    events,
    value,
    code,
    message,
    details,
    reason,
  } = isRecord(decision) ? decision : ({} as never)
  if (kind === 'accept' && Array.isArray(events)) {
    const logged = { status: 'committed', ...fieldFor('value', copyData(value, 'value', limits)) } as const
    return { logged, events: schemas.checkNew(events) }
  }
  if (kind === 'reject') {
    const problem = keyProblem("A rejection's code", code, MAX_NAME_BYTES)
    if (problem !== undefined) throw new TypeError(problem)
    if (code === ResultCodes.OK) throw new TypeError('A rejection cannot have the code OK')
    const { value: copy, isJson } = copyData({ message: String(message), details }, 'rejection', limits)
    const explanation = { message: copy.message, ...fieldFor('details', { value: copy.details, isJson }) }
    return { logged: { status: 'rejected', code: code as string, ...explanation }, events: NO_EVENTS }
  }
  if (kind === 'retry-later') return { answer: notExecutedAnswer(ResultCodes.RETRY_LATER, errorText(reason)) }
  throw new TypeError(`it returned ${quote(decision)}, not an array of events, accept(), reject() or retryLater()`)
}
