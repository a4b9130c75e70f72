import { ResultCodes, type Committed, type Result } from '@wow/cluster-core'

type Uncommitted = Exclude<Result, Committed>

/** A read or a look-up has no answer. */
export class ReadError extends Error {
  override readonly name = 'ReadError'
  readonly status: Uncommitted['status']
  /** One of `ResultCodes`. */
  readonly code: string

  constructor(result: Pick<Uncommitted, 'status' | 'code' | 'message'>) {
    super(result.message)
    this.status = result.status
    this.code = result.code
  }
}

export function throwIfInvalid(problem: string | undefined): void {
  if (problem !== undefined) throw new ReadError({ status: 'rejected', code: ResultCodes.INVALID, message: problem })
}
