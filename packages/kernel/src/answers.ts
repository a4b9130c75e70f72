// What the kernel answers. The cluster makes an answer into a result, by adding the request id.
import {
  Refusal,
  ResultCodes,
  type ExecuteContext,
  type NotExecutedCode,
  type Outcome,
  type Refused,
} from '@wow/cluster-core'
import type { RowPlace } from './waits/handling.ts'

/** An outcome, with the fields that the kernel adds. */
export type Answer = (Outcome | Exclude<Refused, string>) & {
  readonly version?: number
  readonly duplicate?: boolean
  /** In place of a `value` or `details` that is not plain JSON. */
  readonly encoded?: unknown
  /** For a read. `revision` is there if it is later than the reader's. */
  readonly erased?: true
  readonly revision?: number
  /** For a caller that waits: where the command's row is, and whether signals will follow. */
  readonly row?: Omit<RowPlace, 'id'>
  readonly watched?: boolean
}

/** The part of an answer that the log keeps. */
export type LoggedAnswer = Extract<Outcome, { status: 'committed' | 'rejected' }>

export function notExecutedAnswer(code: NotExecutedCode, message: string): Answer {
  return { status: 'not-executed', code, message }
}

export const STOPPING: Answer = notExecutedAnswer(ResultCodes.CLOSING, 'The node is stopping')

export function invalidAnswer(message: string): Answer {
  return { status: 'rejected', code: ResultCodes.INVALID, message }
}

/** The command's caller then looks for code that is new enough: its own, or another member's. */
export function outdated(message: string): Answer {
  return { refused: Refusal.UNKNOWN_TYPE, message }
}

export const ERASED: Answer = { status: 'rejected', code: ResultCodes.ERASED, message: 'The aggregate has been erased' }

export function versionMismatch(expectedVersion: number, version: number): LoggedAnswer {
  const message = `Expected version ${expectedVersion}, but the aggregate is at version ${version}`
  return { status: 'rejected', code: ResultCodes.VERSION_MISMATCH, message, details: { expectedVersion, version } }
}

/** For an answer that has a row. A caller that waits for subscriptions is told where that is. */
export function placed(
  answer: Answer,
  position: number,
  offset: number,
  { riders, partition }: ExecuteContext,
): Answer {
  return riders?.wait === undefined ? answer : { ...answer, row: { partition, position, offset } }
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
