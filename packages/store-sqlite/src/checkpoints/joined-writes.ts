import { types } from 'node:util'
import { StoreError } from '@wow/cluster-core'
import { isThenable } from '@wow/cluster-core/internal'
import type { FailedWrites, JoinedWrites } from '@wow/kernel'
import type { Connection, Statement } from '../file/connection.ts'
import { rolledBackError, type DatabaseLoan } from '../file/database-loan.ts'
import { isConstraintFailure } from '../file/file-errors.ts'

const NOT_SYNCHRONOUS =
  'On SQLite the callback of a transaction must be synchronous: not async, and returning no promise'

/** Carries the user's error through the rollback. Bare, a busy error of theirs would have the transaction tried again. */
class WritesError extends StoreError {
  constructor(cause: unknown) {
    super('The joined writes failed', { unchanged: true, cause })
  }
}

/**
 * Runs users' writes inside the store's transaction. Meanwhile a guard row breaks a deferred foreign key, so SQLite
 * refuses any commit of theirs. If that row is gone afterwards, the transaction is no longer the one that was begun.
 */
export class JoinedWritesRunner {
  readonly #loan: DatabaseLoan
  readonly #setGuard: Statement
  readonly #clearGuard: Statement

  constructor(connection: Connection) {
    this.#loan = connection.loan
    this.#setGuard = connection.prepare('INSERT INTO wow_log_commit_guard (id, missing_id) VALUES (1, 2)')
    this.#clearGuard = connection.prepare('DELETE FROM wow_log_commit_guard WHERE id = 1')
  }

  run(writes: JoinedWrites): void {
    if (types.isAsyncFunction(writes.run)) throw new WritesError(new TypeError(NOT_SYNCHRONOUS))
    this.#setGuard.run()
    try {
      this.#loan.lend(writes.timeoutMs, (database) => refusePromise(writes.run(database)))
      if (this.#clearGuard.run().changes === 0) throw rolledBackError()
    } catch (error) {
      throw new WritesError(error)
    }
  }
}

/** Why a transaction with joined writes failed, if they are to blame. A failure of the store is thrown again. */
export function asFailedWrites(error: unknown): FailedWrites {
  // A deferred constraint is checked by the commit, which then surely has no effect.
  if (error instanceof WritesError || (error instanceof StoreError && isConstraintFailure(error.cause))) {
    return { error: error.cause }
  }
  throw error
}

function refusePromise(result: unknown): void {
  if (!isThenable(result)) return
  // Nobody awaits it, and its rejection must not end the process.
  if (result instanceof Promise) result.catch(() => {})
  throw new TypeError(NOT_SYNCHRONOUS)
}
