// Under read committed, a write could look for a tombstone before an erasure commits, and commit after that has cleaned
// up. So whoever stores a snapshot or an error first shares a lock on the id, which an erasure takes for itself.
import { createReader } from '../sql/routines.ts'
import { STREAM_PARAMETERS, typeKey } from './stream-arguments.ts'

export const TOMBSTONE = `'erased'`

/** Any fixed number would do. */
const LOCK_CLASS = 0x776f7765
/** Ids share so many locks: no transaction then needs more than the default `max_locks_per_transaction`. */
const LOCK_COUNT = 64

function lockOf(id: string): string {
  return `hashtext(${id}) & ${LOCK_COUNT - 1}`
}

export function excludeGuardedWrites(id: string): string {
  return `
  PERFORM pg_advisory_xact_lock(${LOCK_CLASS}, ${lockOf(id)});`
}

/** `ids` is a query. The locks are taken in order, and only a later statement sees the erasures that it waited for. */
export function holdOffErasures(ids: string): string {
  return `
  PERFORM pg_advisory_xact_lock_shared(${LOCK_CLASS}, number)
  FROM unnest(ARRAY(SELECT DISTINCT ${lockOf('id')} FROM (${ids}) AS guarded (id) ORDER BY 1)) AS number;`
}

/** For a routine that has `_service`, `_context` and `_aggregate`. */
export function isErased(schema: string, id: string): string {
  return `${schema}.wow_log_is_erased(_lock_timeout, _service, _context, _aggregate, ${id})`
}

export function guardRoutines(schema: string): string[] {
  const body = `
  RETURN coalesce((SELECT kind = ${TOMBSTONE} FROM ${lastRow(schema, typeKey(schema))}), false);`
  return [
    createReader(schema, { name: 'wow_log_is_erased', parameters: STREAM_PARAMETERS, streams: true, body }, 'boolean'),
  ]
}

/** What follows FROM, to find an aggregate's newest row. */
export function lastRow(schema: string, key: string, id = '_id', fromPosition = '1'): string {
  return `${schema}.wow_log AS log
    WHERE type_key = ${key} AND log.id = ${id} AND position >= ${fromPosition} ORDER BY position DESC LIMIT 1`
}
