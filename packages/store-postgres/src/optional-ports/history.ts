import type { HistoryReader } from '@wow/kernel'
import { createPager, returnPage, storedRowOf, toPages } from '../log/pages.ts'
import { STREAM_PARAMETERS, streamArguments, typeKey } from '../log/stream-arguments.ts'
import type { RoutineCaller } from '../routine-caller.ts'
import { createReader } from '../sql/routines.ts'

export function historyReader(routines: RoutineCaller): HistoryReader {
  return {
    async read({ stream, afterPosition }, { maxRows, maxBytes }) {
      const values = [...streamArguments(stream), afterPosition, maxRows, maxBytes]
      return toPages(await routines.read('wow_log_history_page', values), 1, storedRowOf)[0]!
    },
    async listIds(kind, { afterId, maxRows }) {
      const found = await routines.read('wow_log_list_ids', [...streamArguments({ ...kind, id: afterId }), maxRows])
      return found.map(([id]) => id!)
    },
  }
}

function readHistory(schema: string): string {
  const query = { page: '0', where: 'type_key = _type_key AND id = _id AND position > _after', orderBy: 'position' }
  return createPager(schema, query, {
    name: 'wow_log_history_page',
    parameters: { ...STREAM_PARAMETERS, _after: 'bigint' },
    variables: `_type_key integer := ${typeKey(schema)};`,
    body: returnPage(schema, query),
  })
}

/**
 * Each id is one descent of the index, which skips the rest of the history before it. The partial index needs a
 * condition on `position`, and PostgreSQL 17 and later would drop `IS NOT NULL` as always true.
 */
function listIds(schema: string): string {
  return createReader(schema, {
    name: 'wow_log_list_ids',
    indexOrder: true,
    parameters: { ...STREAM_PARAMETERS, _max_rows: 'bigint' },
    variables: `_type_key integer := ${typeKey(schema)};`,
    body: `
  WHILE _max_rows > 0 LOOP
    SELECT id INTO _id FROM ${schema}.wow_log
    WHERE type_key = _type_key AND id > _id AND position > 0 ORDER BY id LIMIT 1;
    EXIT WHEN NOT FOUND;
    RETURN NEXT _id;
    _max_rows := _max_rows - 1;
  END LOOP;`,
  })
}

export function historyRoutines(schema: string): string[] {
  return [readHistory(schema), listIds(schema)]
}
