// Under read committed, a write could find no tombstone, and then commit after an erasure has finished. So a write of a
// snapshot or an error first takes a shared lock on the id, and an erasure takes the same lock exclusively.
import { createReader } from '../sql/routines.ts'
import { lastRow, STREAM_PARAMETERS, typeKey } from './stream-arguments.ts'

export const TOMBSTONE = `'erased'`

/** Any fixed number would do. */
const LOCK_CLASS = 0x776f7765
/** Ids are hashed to this many locks, so that no transaction needs more than the default `max_locks_per_transaction`. */
const LOCK_COUNT = 64

function lockOf(id: string): string {
  return `hashtext(${id}) & ${LOCK_COUNT - 1}`
}

export function lockIdForErasure(id: string): string {
  return `
  PERFORM pg_advisory_xact_lock(${LOCK_CLASS}, ${lockOf(id)});`
}

/** `ids` is a query. The locks are taken in order, and only a later statement sees the erasures that it waited for. */
export function lockIdsAgainstErasure(ids: string): string {
  return `
  PERFORM pg_advisory_xact_lock_shared(${LOCK_CLASS}, number)
  FROM unnest(ARRAY(SELECT DISTINCT ${lockOf('id')} FROM (${ids}) AS guarded (id) ORDER BY 1)) AS number;`
}

/** For a routine that has `_service`, `_context` and `_aggregate`. */
export function isErased(schema: string, id: string): string {
  return `${schema}.wow_log_is_erased(_lock_timeout, _service, _context, _aggregate, ${id})`
}

export function guardRoutine(schema: string): string {
  const body = `
  RETURN coalesce((SELECT kind = ${TOMBSTONE} FROM ${lastRow(schema, typeKey(schema))}), false);`
  const routine = { name: 'wow_log_is_erased', parameters: STREAM_PARAMETERS, indexOrder: true, body }
  return createReader(schema, routine, 'boolean')
}
