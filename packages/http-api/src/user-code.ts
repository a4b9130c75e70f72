// Runs `authorize` and queries, which the service has written.
import { ResultCodes } from '@wow/cluster-core'
import { isThenable } from '@wow/cluster-core/internal'
import { ReadError } from '@wow/kernel'
import { Problem } from './problem.ts'

/** The message is for the log, and `problem` is for the caller. */
export class TimeoutError extends Error {
  override readonly name = 'TimeoutError'
  readonly problem: Problem = Problem.of({ status: 'not-executed', code: ResultCodes.WAIT_TIMEOUT, message: '' })
}

/** Rejects with a `TimeoutError` after `timeoutMs`. `name` says in the log whose result it is. */
export async function awaitUserCode<Result>(
  name: string,
  result: Result | PromiseLike<Result>,
  timeoutMs: number,
): Promise<Result> {
  if (!isThenable(result)) return result as Result
  let timer: NodeJS.Timeout | undefined
  try {
    return await new Promise<Result>((resolve, reject) => {
      timer = setTimeout(() => reject(new TimeoutError(`${name} did not finish within ${timeoutMs} ms`)), timeoutMs)
      ;(result as PromiseLike<Result>).then(resolve, reject)
    })
  } catch (error) {
    // The code chooses for itself what it reads, so the rejection is about an aggregate that the caller did not name.
    if (error instanceof ReadError && error.status === 'rejected')
      throw new Error(`A read in ${name} was rejected with ${error.code}: ${error.message}`, { cause: error })
    throw error
  } finally {
    clearTimeout(timer)
  }
}
