// The SQL that the store sends before and after the user's writes, in the transaction that they share.
//
// Between the two, a cursor WITH HOLD guards it. A commit must first run such a cursor's query, and this one raises an
// error: so a commit succeeds only after the store has closed the cursor. Closing it fails in any other transaction.
import { literal } from '../sql/quoting.ts'
import { lockTimeoutWithin, workFunctionOf } from '../sql/routines.ts'
import { PREPARE_FOR_STANDBY } from '../sql/standby.ts'

/** A call of a routine that returns whether it made its change. */
export interface WriterCall {
  readonly name: string
  readonly values: readonly string[]
}

export interface Timeouts {
  /** For the store's own change, with its waits for locks. */
  readonly changeMs: number
  readonly writesMs: number
}

export const ENDED_BY_CALLBACK = 'The callback must not run COMMIT or ROLLBACK: the store ends its transaction'

/**
 * Deferred constraints are checked apart, since `statement_timeout` does not bound a commit. It is then lifted, so that
 * a wait for the standby is not taken for the fault of the writes.
 */
export function commitSql(schema: string, timeoutMs: number): string {
  return `SET CONSTRAINTS ALL IMMEDIATE; CLOSE wow_guard; SET LOCAL statement_timeout = 0;
CALL ${schema}.wow_log_before_commit('${lockTimeoutWithin(timeoutMs)}'); COMMIT`
}

/** The last row is the routine's result. A text of several statements can have no parameters, so the values are quoted. */
export function beginSql(schema: string, { name, values }: WriterCall, { changeMs, writesMs }: Timeouts): string {
  const lockTimeout = lockTimeoutWithin(changeMs)
  // `tcp_user_timeout` is for a client that stops reading in mid-answer, which is neither idle nor open to a cancellation.
  return `BEGIN ISOLATION LEVEL READ COMMITTED;
SET LOCAL idle_in_transaction_session_timeout = ${writesMs}; SET LOCAL tcp_user_timeout = ${writesMs};
SET LOCAL statement_timeout = ${changeMs}; SET LOCAL lock_timeout = '${lockTimeout}';
CALL ${schema}.wow_log_begin();
SELECT ${schema}.${workFunctionOf(name)}(${[lockTimeout, ...values].map(literal).join(', ')});
DECLARE wow_guard NO SCROLL CURSOR WITH HOLD FOR SELECT ${schema}.wow_log_refuse_commit();
SET LOCAL statement_timeout = ${writesMs}; SET LOCAL lock_timeout = ${writesMs}`
}

export function transactionRoutines(schema: string): string[] {
  const begin = `
BEGIN
  IF pg_catalog.transaction_timestamp() <> pg_catalog.statement_timestamp() THEN
    RAISE invalid_transaction_termination USING MESSAGE = 'a transaction was already in progress';
  END IF;
  IF pg_catalog.current_setting('synchronous_commit') = 'off' THEN SET LOCAL synchronous_commit = on; END IF;
END`
  const refuse = `BEGIN RAISE EXCEPTION USING MESSAGE = ${literal(ENDED_BY_CALLBACK)}; END`
  const beforeCommit = `BEGIN${PREPARE_FOR_STANDBY}
END`
  return [
    `CREATE PROCEDURE ${schema}.wow_log_begin() LANGUAGE plpgsql AS ${literal(begin)};`,
    `CREATE FUNCTION ${schema}.wow_log_refuse_commit() RETURNS void LANGUAGE plpgsql AS ${literal(refuse)};`,
    `CREATE PROCEDURE ${schema}.wow_log_before_commit(_lock_timeout text) LANGUAGE plpgsql AS ${literal(beforeCommit)};`,
  ]
}
