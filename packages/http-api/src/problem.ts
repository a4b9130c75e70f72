// Every answer but a commit or a view is a problem, as RFC 9457 has it.
import { STATUS_CODES } from 'node:http'
import { ResultCodes, type Committed, type Result } from '@wow/cluster-core'
import type { Answer } from './answer.ts'
import { plainJson } from './plain-json.ts'

type Uncommitted = Exclude<Result, Committed>
type Cause = Pick<Uncommitted, 'status' | 'code' | 'message'> & {
  readonly requestId?: string
  readonly details?: unknown
}
type Meaning = readonly [status: number, detail: string]

// Wow's own messages name nodes, real ids and internal errors, so they are replaced.
const BY_OUTCOME: Readonly<Record<Exclude<Uncommitted['status'], 'rejected'>, Meaning>> = {
  failed: [500, 'The server failed, and nothing was changed.'],
  'not-executed': [503, 'This attempt has changed nothing. Repeat it with the same Idempotency-Key.'],
  unknown: [504, 'The command may have committed, or still may. Repeat it with the same Idempotency-Key.'],
}
const BY_CODE: ReadonlyMap<string, Meaning> = new Map([
  [ResultCodes.VERSION_MISMATCH, [412, 'The aggregate has changed since the ETag in If-Match.']],
  [ResultCodes.REQUEST_ID_REUSED, [422, 'This Idempotency-Key was used before, for another command or another body.']],
  [ResultCodes.ERASED, [410, 'The aggregate has been erased.']],
])

interface Fields {
  readonly detail: string
  readonly outcome: Uncommitted['status']
  readonly code: string
  readonly requestId?: string | undefined
  readonly details?: unknown
}

/** It is thrown to end a request. It is no `Error`, since nobody reads its stack. */
export class Problem {
  constructor(
    readonly status: number,
    private readonly fields: Fields,
    private readonly headers: Answer['headers'] = {},
  ) {}

  /** For a request that never reaches an aggregate. */
  static refusal(status: number, code: string, detail: string, headers?: Answer['headers']): Problem {
    return new Problem(status, { detail, outcome: 'rejected', code }, headers)
  }

  static invalid(detail: string, status = 400): Problem {
    return Problem.refusal(status, ResultCodes.INVALID, detail)
  }

  /** For a user who holds more than their share of something that is running out. */
  static overShare(detail: string): Problem {
    return new Problem(429, { detail, outcome: 'not-executed', code: ResultCodes.BUSY }, { 'retry-after': '1' })
  }

  /** For a result, or a `ReadError`. `isDecided` says that it is a rejection by the user's decide. */
  static of({ status: outcome, code, message, requestId, details }: Cause, isDecided = false): Problem {
    const known = isDecided ? undefined : outcome === 'rejected' ? BY_CODE.get(code) : BY_OUTCOME[outcome]
    const [status, detail] = known ?? [isDecided ? 409 : 400, message]
    const fields = { detail, outcome, code, requestId, details: known ? undefined : details }
    return new Problem(status, fields, status > 500 ? { 'retry-after': '1' } : {})
  }

  get text(): string {
    return plainJson({ type: 'about:blank', title: STATUS_CODES[this.status], status: this.status, ...this.fields })
  }

  get answer(): Answer {
    const headers = { ...this.headers, 'content-type': 'application/problem+json', 'cache-control': 'no-store' }
    return { status: this.status, headers, body: this.text }
  }
}

export const ERASED: Problem = Problem.of({ status: 'rejected', code: ResultCodes.ERASED, message: '' })
export const BUSY: Problem = Problem.of({ status: 'not-executed', code: ResultCodes.BUSY, message: '' })
export const CLOSING: Problem = Problem.of({ status: 'not-executed', code: ResultCodes.CLOSING, message: '' })
export const FAILED: Problem = Problem.of({ status: 'failed', code: ResultCodes.FAILED, message: '' })
