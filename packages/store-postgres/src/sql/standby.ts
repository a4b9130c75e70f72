// With a synchronous standby, a commit is made locally and then waits for the standby. That wait has three pitfalls:
// - A cancellation ends it with only a warning, and the commit becomes visible although the standby may lack it.
// - A transaction that writes nothing does not wait, whatever it has seen.
// - A backend goes on waiting after its client has left, and keeps its connection slot.

/** The SQLSTATE of a write that was rolled back because earlier commits are still waiting. */
export const STANDBY_STALLED = 'WW001'

/** Any fixed number would do. */
const LOCK_CLASS = 0x776f7773
const WAITING_SLOTS = 8

/**
 * PL/pgSQL for the moment before a commit, in a routine that has `_lock_timeout`.
 *
 * A commit holds one of a few locks while it waits. If all are held, a further commit first waits for one of those to end,
 * which shows that the standby answers, and goes on without a lock. So a working standby limits no concurrency.
 * Rolling back the inner block is the only way to release a transaction's lock early.
 *
 * An empty logical message makes a transaction wait without a table, a lock or a privilege to write.
 */
export const PREPARE_FOR_STANDBY = `
  IF pg_catalog.current_setting('synchronous_standby_names') <> '' THEN
    IF pg_catalog.current_setting('synchronous_commit') <> 'local' THEN
      IF pg_catalog.current_setting('client_min_messages') = 'error' THEN SET LOCAL client_min_messages = warning; END IF;
      FOR _slot IN 1..${WAITING_SLOTS} LOOP
        EXIT WHEN pg_catalog.pg_try_advisory_xact_lock(${LOCK_CLASS}, _slot);
        CONTINUE WHEN _slot < ${WAITING_SLOTS};
        BEGIN
          PERFORM pg_catalog.set_config('lock_timeout', _lock_timeout, true);
          PERFORM pg_catalog.pg_advisory_xact_lock_shared(${LOCK_CLASS}, 1 + pg_catalog.pg_backend_pid() % ${WAITING_SLOTS});
          RAISE raise_exception;
        EXCEPTION
          WHEN raise_exception THEN NULL;
          WHEN lock_not_available THEN
            RAISE SQLSTATE '${STANDBY_STALLED}' USING MESSAGE =
              'the synchronous standby has not confirmed earlier commits. Bring it back, or change synchronous_standby_names';
        END;
      END LOOP;
      IF pg_catalog.pg_current_xact_id_if_assigned() IS NULL THEN
        PERFORM pg_catalog.pg_logical_emit_message(true, 'wow', '');
      END IF;
    END IF;
  END IF;`
