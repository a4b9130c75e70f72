import type { FailedWrites, JoinedWrites } from '@wow/kernel'

export type JoinedWriteFlaw =
  | 'wraps the error of the writes'
  | 'takes every error for contention'
  | 'does not wait for writes that return a promise'
  | 'lets exclusive writes overlap'
  | 'makes a claim wait for writes'

interface WriteRunner {
  /** Runs writes one after another. `commit` gets a function that runs them, and gives their failure if there is one. */
  inTurn<T>(commit: (attempt: (writes: JoinedWrites) => Promise<FailedWrites | undefined>) => Promise<T>): Promise<T>
  beforeClaim(): unknown
}

/** The plainest way to run asynchronous joined writes that passes the contract, unless it is given a flaw. */
export function flawedJoinedWrites(flaw?: string): WriteRunner {
  const has = (wanted: JoinedWriteFlaw) => flaw === wanted
  let last: Promise<unknown> = Promise.resolve()

  async function attempt({ run, timeoutMs }: JoinedWrites): Promise<FailedWrites | undefined> {
    const timeout = Promise.withResolvers<never>()
    const timer = setTimeout(() => timeout.reject(new Error('The writes took too long')), timeoutMs)
    try {
      const result = run(undefined)
      if (!has('does not wait for writes that return a promise')) await Promise.race([result, timeout.promise])
      return undefined
    } catch (error) {
      const isContention = has('takes every error for contention')
      return { error: has('wraps the error of the writes') ? new Error(String(error)) : error, isContention }
    } finally {
      clearTimeout(timer)
    }
  }

  return {
    inTurn: (commit) =>
      has('lets exclusive writes overlap') ? commit(attempt) : (last = last.then(() => commit(attempt))),
    beforeClaim: () => has('makes a claim wait for writes') && last,
  }
}
