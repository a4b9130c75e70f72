// What the kernel answers, and how a logged answer is given again.
import { Refusal, ResultCodes, type NotExecutedCode, type Outcome, type Refused } from '@wow/cluster-core'
import type { LogRow } from './event-log.ts'
import type { RowPlace } from './waits/handling.ts'

/** An outcome, with the fields that the kernel adds. */
export type Answer = (Outcome | Exclude<Refused, string>) & {
  readonly version?: number
  readonly duplicate?: boolean
  readonly encoding?: 'v8'
  /** For a caller that waits: where the command's row is, and whether signals will follow. */
  readonly row?: Omit<RowPlace, 'id'>
  readonly watched?: boolean
}

/** The part of an answer that the log keeps. */
export type LoggedAnswer = Extract<Outcome, { status: 'committed' | 'rejected' }>

export function notExecuted(code: NotExecutedCode, message: string): Answer {
  return { status: 'not-executed', code, message }
}

export const STOPPING: Answer = notExecuted(ResultCodes.CLOSING, 'The node is stopping')

export function invalid(message: string): Answer {
  return { status: 'rejected', code: ResultCodes.INVALID, message }
}

/** The sender of a forward may then run the command itself. A local caller gets OUTDATED. */
export function outdated(message: string): Answer {
  return { refused: Refusal.UNKNOWN_TYPE, message }
}

/** For a request id that has the given row. */
export function repeatedAnswer(row: LogRow, request: { type: string; fingerprint: string }): Answer {
  if (row.type !== request.type) return reused('with another type of command')
  if (row.answer === null) return reused('and its answer has been erased')
  if (row.fingerprint !== request.fingerprint) return reused('with another body')
  return { ...(JSON.parse(row.answer) as LoggedAnswer), version: row.version, duplicate: true }
}

function reused(how: string): Answer {
  return { status: 'rejected', code: ResultCodes.REQUEST_ID_REUSED, message: `The request id was used before, ${how}` }
}

/** Something stops an aggregate's commands before they can be decided. They all get this answer. */
export class Obstacle extends Error {
  override readonly name = 'Obstacle'

  constructor(
    readonly answer: Answer,
    options?: ErrorOptions,
  ) {
    super('message' in answer ? answer.message : undefined, options)
  }
}
