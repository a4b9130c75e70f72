import { STREAMS_PARAMETERS } from '../log/stream-arguments.ts'
import { createProcedure } from '../sql/routines.ts'

/**
 * A row that is found gets acknowledged, so this commits like a write, which waits for a synchronous standby to have
 * all earlier commits. It is one call, since a failover could put a second call on a server that lacks the row.
 */
export function confirmedFind(schema: string): string {
  const parameters = { ...STREAMS_PARAMETERS, _keys: 'text[]' }
  return createProcedure(schema, {
    name: 'wow_log_find_confirmed',
    parameters,
    variables: '_rows text[];',
    body: `
  _rows := ARRAY(SELECT * FROM ${schema}.wow_log_find_requests(_lock_timeout, ${Object.keys(parameters).join(', ')}));
  _result := pg_catalog.concat('[', pg_catalog.array_to_string(_rows, ','), ']');
  IF 'null' = ALL (_rows) THEN RETURN; END IF;`,
  })
}
