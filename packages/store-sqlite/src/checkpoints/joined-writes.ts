import { types } from 'node:util'
import { StoreError } from '@wow/cluster-core'
import { refusePromise } from '@wow/cluster-core/internal'
import type { FailedWrites, JoinedWrites } from '@wow/kernel'
import { rolledBackError, type CallbackDatabase } from '../file/callback-database.ts'
import type { Connection, Statement } from '../file/connection.ts'
import { isConstraintFailure } from '../file/file-errors.ts'

const NOT_SYNCHRONOUS =
  'On SQLite the callback of a transaction must be synchronous: not async, and returning no promise'

/** Wraps the user's error during the rollback. Unwrapped, a busy error from their code would cause a retry. */
class WritesError extends StoreError {
  constructor(cause: unknown) {
    super("The transaction's callback failed", { unchanged: true, cause })
  }
}

/**
 * Runs users' writes inside the store's transaction. Meanwhile a guard row breaks a deferred foreign key, so SQLite
 * refuses any commit of theirs. If that row is gone afterwards, the transaction is no longer the one that was begun.
 */
export class JoinedWritesRunner {
  readonly #database: CallbackDatabase
  readonly #setGuard: Statement
  readonly #clearGuard: Statement

  constructor(connection: Connection) {
    this.#database = connection.callbackDatabase
    this.#setGuard = connection.prepare('INSERT INTO wow_log_commit_guard (id, missing_id) VALUES (1, 2)')
    this.#clearGuard = connection.prepare('DELETE FROM wow_log_commit_guard WHERE id = 1')
  }

  run(writes: JoinedWrites): void {
    if (types.isAsyncFunction(writes.run)) throw new WritesError(new TypeError(NOT_SYNCHRONOUS))
    this.#setGuard.run()
    try {
      this.#database.run(writes.timeoutMs, (database) => refusePromise(writes.run(database), NOT_SYNCHRONOUS))
      if (this.#clearGuard.run().changes === 0) throw rolledBackError()
    } catch (error) {
      throw new WritesError(error)
    }
  }
}

/** Returns the error of the user's writes, if they made the transaction fail. A failure of the store is rethrown. */
export function asFailedWrites(error: unknown): FailedWrites {
  // A deferred constraint is checked by the commit, which then surely has no effect.
  if (error instanceof WritesError || (error instanceof StoreError && isConstraintFailure(error.cause))) {
    return { error: error.cause }
  }
  throw error
}
