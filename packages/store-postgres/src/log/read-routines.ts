import { createProcedure, createReader, textTable, type Routine } from '../sql/routines.ts'
import { ROW_BYTES, STORED_ROW_FIELDS, TOKEN } from './row-columns.ts'
import { STREAMS_PARAMETERS } from './stream-arguments.ts'

export const SAME_STREAM = 'log.type_key = _type_keys[asked.type] AND log.id = asked.id'

/** Adds the parameters for a list of streams, and looks up their `_type_keys`. */
export function forManyStreams(schema: string, routine: Routine): Routine {
  return {
    ...routine,
    parameters: { ...STREAMS_PARAMETERS, ...routine.parameters },
    variables: `_type_keys integer[]; ${routine.variables ?? ''}`,
    body: `
  FOR _n IN 1..cardinality(_services) LOOP
    _type_keys[_n] := (SELECT type_key FROM ${schema}.wow_log_types
      WHERE service = _services[_n] AND context = _contexts[_n] AND aggregate = _aggregates[_n]);
  END LOOP;${routine.body}`,
  }
}

/**
 * Adds the parameters for a list of contexts, and looks up their `_context_keys` and, by type key, their aggregates'
 * `_names`. In one snapshot, no row can be of a type that is not among them.
 */
export function forContexts(schema: string, routine: Routine): Routine {
  return {
    ...routine,
    oneSnapshot: true,
    parameters: { _service: 'text', _contexts: 'text[]', ...routine.parameters },
    variables: `_context_keys integer[]; _names text[]; _type record; ${routine.variables ?? ''}`,
    body: `
  FOR _n IN 1..cardinality(_contexts) LOOP
    FOR _type IN SELECT context_key, type_key, aggregate FROM ${schema}.wow_log_types
      WHERE service = _service AND context = _contexts[_n]
    LOOP
      _context_keys[_n] := _type.context_key;
      _names[_type.type_key] := _type.aggregate;
    END LOOP;
  END LOOP;${routine.body}`,
  }
}

const ASKED = 'unnest(_types, _ids, _keys) WITH ORDINALITY AS asked (type, id, key, n)'

/**
 * Each page starts with the row at `afterPosition`, without its payload, to give the previous token. The row that reaches
 * the byte limit is marked in `_spent`, and the loop's cursor reads little past it. Each column costs the client time, so
 * the numbers share one column and the usual kind is sent as null.
 */
function load(schema: string): string {
  const routine = forManyStreams(schema, {
    name: 'wow_log_load_pages',
    indexOrder: true,
    parameters: { _keys: 'bigint[]', _max_rows: 'bigint', _max_bytes: 'bigint' },
    variables: '_bytes integer;',
    body: `
  FOR _numbers, _kind, _events, _timers, _bytes IN
    SELECT page.* FROM ${ASKED}, LATERAL (
      SELECT concat('[', asked.n - 1, ',', log.position, ',', ${TOKEN}, ',', version, ',', revision, ']'),
        nullif(kind, 'command'),
        CASE WHEN log.position > asked.key THEN events END,
        CASE WHEN log.position > asked.key THEN timers END,
        CASE WHEN log.position > asked.key
          THEN coalesce(octet_length(events), 0) + coalesce(octet_length(timers), 0) + ${ROW_BYTES} ELSE 0 END
      FROM ${schema}.wow_log AS log
      WHERE ${SAME_STREAM} AND log.position >= asked.key ORDER BY log.position LIMIT _max_rows + (asked.key > 0)::integer
    ) AS page ORDER BY asked.n
  LOOP
    _max_bytes := _max_bytes - _bytes;
    IF _max_bytes <= 0 THEN
      _spent := 'spent';
      RETURN NEXT;
      RETURN;
    END IF;
    RETURN NEXT;
  END LOOP;`,
  })
  return createReader(schema, routine, textTable(['_numbers', '_kind', '_events', '_timers', '_spent']))
}

/** Gives one JSON text for each stream: its row with the request id, or null. */
function findRequests(schema: string): string {
  const routine = forManyStreams(schema, {
    name: 'wow_log_find_requests',
    parameters: { _keys: 'text[]' },
    body: `
  RETURN QUERY SELECT coalesce((
    SELECT json_build_object(${STORED_ROW_FIELDS})::text
    FROM ${schema}.wow_log AS log WHERE ${SAME_STREAM} AND log.request_id = asked.key
  ), 'null') FROM ${ASKED} ORDER BY asked.n;`,
  })
  return createReader(schema, routine)
}

/**
 * The kernel acknowledges a command whose row is found. So this commits like a write, and thereby waits until a
 * synchronous standby has all earlier commits. It is one call, since after a failover a second call could reach a
 * server that lacks the row.
 */
function confirmedFind(schema: string): string {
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

export function readRoutines(schema: string): string[] {
  return [load(schema), findRequests(schema), confirmedFind(schema)]
}
