// Turns what a decide returned into what the log will keep, or into the reason why it cannot.
import { ResultCodes } from '@wow/cluster-core'
import {
  copyJson,
  errorText,
  isRecord,
  keyProblem,
  MAX_NAME_BYTES,
  quote,
  type JsonLimits,
} from '@wow/cluster-core/toolkit'
import type { Schemas } from '../aggregate.ts'
import { notExecutedAnswer, type Answer, type LoggedAnswer } from '../answers.ts'
import { refusePromise } from '../refuse-promise.ts'
import type { AnyEvent } from '../state/evolver.ts'
import { issuesText } from './issues.ts'

export type Verdict =
  /** Takes a position in the log, with or without events. */
  | { readonly logged: LoggedAnswer; readonly events: readonly AnyEvent[] }
  /** Stores nothing. `error` is for the node's log. */
  | { readonly logged?: undefined; readonly answer: Answer; readonly error?: unknown }

const COMMITTED: LoggedAnswer = { status: 'committed' }

export function failure(what: string, error: unknown): Verdict {
  return { answer: { status: 'failed', message: `${what}: ${errorText(error)}` }, error }
}

/** Throws where the decision breaks the contract. The verdict shares nothing with it. */
export function verdictOf(decision: unknown, schemas: Schemas, limits: JsonLimits): Verdict {
  if (Array.isArray(decision)) return { logged: COMMITTED, events: checkEvents(decision, schemas, limits) }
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
    const logged = { status: 'committed', value: copyJson(value, 'value', limits).value } as const
    return { logged, events: checkEvents(events, schemas, limits) }
  }
  if (kind === 'reject') {
    const problem = keyProblem("A rejection's code", code, MAX_NAME_BYTES)
    if (problem !== undefined) throw new TypeError(problem)
    if (code === ResultCodes.OK) throw new TypeError('A rejection cannot have the code OK')
    const explanation = copyJson({ message: String(message), details }, 'rejection', limits).value
    return { logged: { status: 'rejected', code: code as string, ...explanation }, events: [] }
  }
  if (kind === 'retry-later') return { answer: notExecutedAnswer(ResultCodes.RETRY_LATER, errorText(reason)) }
  throw new TypeError(`it returned ${quote(decision)}, not an array of events, accept(), reject() or retryLater()`)
}

/** What the schemas put out is what is logged, so that a replay needs no parsing and gives the same state. */
export function checkEvents(events: unknown[], schemas: Schemas, limits: JsonLimits): AnyEvent[] {
  const parsed: AnyEvent[] = []
  for (const event of events) {
    const name = `events[${parsed.length}]`
    if (!isRecord(event) || typeof event.type !== 'string')
      throw new TypeError(`${name} is ${quote(event)}, not { type, data }`)
    const { type } = event
    if (!Object.hasOwn(schemas, type))
      throw new TypeError(`${name} has the type ${quote(type)}, which is not among the events`)
    const result = schemas[type]!['~standard'].validate(event.data)
    refusePromise(result, "an event's schema threw, or is asynchronous")
    if (result.issues) throw new TypeError(issuesText(`${name}.data`, result.issues))
    parsed.push({ type, data: result.value })
  }
  return copyJson(parsed, 'events', limits).value
}
