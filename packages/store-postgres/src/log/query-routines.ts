import { createReader, createWriter, textTable, type Routine } from '../sql/routines.ts'
import { holdOffErasures, isErased } from './erasure-guard.ts'
import { ROW_BYTES, STORED_ROW_FIELDS, TOKEN } from './row-columns.ts'
import { STREAM_PARAMETERS, STREAMS_PARAMETERS, typeKey } from './stream-arguments.ts'

const SAME_STREAM = 'log.type_key = _type_keys[asked.type] AND log.id = asked.id'

/** A routine that is asked about many streams at once. */
function askingRoutine(schema: string, routine: Routine): Routine {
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

const ASKED = 'unnest(_types, _ids, _keys) WITH ORDINALITY AS asked (type, id, key, n)'

/**
 * A page begins with the row that it follows, for its token, without its events. The loop's cursor reads little past the
 * row that spends the bytes, which is marked in `_spent`. Each column costs the client time, so the numbers share one and
 * the usual kind is null.
 */
function load(schema: string): string {
  const routine = askingRoutine(schema, {
    name: 'wow_log_load_pages',
    streams: true,
    parameters: { _keys: 'bigint[]', _max_rows: 'bigint', _max_bytes: 'bigint' },
    variables: '_bytes integer;',
    body: `
  FOR _numbers, _kind, _events, _bytes IN
    SELECT page.* FROM ${ASKED}, LATERAL (
      SELECT concat('[', asked.n - 1, ',', log.position, ',', ${TOKEN}, ',', version, ',', revision, ']'),
        nullif(kind, 'command'),
        CASE WHEN log.position > asked.key THEN events END,
        CASE WHEN log.position > asked.key THEN coalesce(octet_length(events), 0) + ${ROW_BYTES} ELSE 0 END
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
  const columns = ['_numbers', '_kind', '_events', '_spent']
  return createReader(schema, routine, textTable(columns))
}

/** Gives one JSON text for each stream: its row with the request id, or null. */
function findRequests(schema: string): string {
  const routine = askingRoutine(schema, {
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

function loadSnapshots(schema: string): string {
  const routine = askingRoutine(schema, {
    name: 'wow_log_load_snapshots',
    parameters: {},
    body: `
  RETURN QUERY SELECT coalesce((
    SELECT json_build_object('tag', tag, 'position', position, 'version', version, 'state', state)::text
    FROM ${schema}.wow_log_snapshots AS log WHERE ${SAME_STREAM}
  ), 'null') FROM unnest(_types, _ids) WITH ORDINALITY AS asked (type, id, n) ORDER BY asked.n;`,
  })
  return createReader(schema, routine)
}

/**
 * Each id is one descent of the index, which skips the rest of the history before it. The partial index needs a
 * condition on `position`, and PostgreSQL 17 and later would drop `IS NOT NULL` as always true.
 */
function listIds(schema: string): string {
  return createReader(schema, {
    name: 'wow_log_list_ids',
    streams: true,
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

function saveSnapshot(schema: string): string {
  return createWriter(schema, {
    name: 'wow_log_save_snapshot',
    parameters: { ...STREAM_PARAMETERS, _tag: 'text', _position: 'bigint', _version: 'bigint', _state: 'text' },
    body: `${holdOffErasures('SELECT _id')}
  IF ${isErased(schema, '_id')} THEN RETURN NULL; END IF;
  INSERT INTO ${schema}.wow_log_snapshots (type_key, id, tag, position, version, state)
  SELECT type_key, _id, _tag, _position, _version, _state FROM ${schema}.wow_log_types
  WHERE service = _service AND context = _context AND aggregate = _aggregate
  ON CONFLICT (type_key, id) DO UPDATE SET tag = _tag, position = _position, version = _version, state = _state;
  RETURN NULL;`,
  })
}

export function queryRoutines(schema: string): string[] {
  return [load, findRequests, loadSnapshots, listIds, saveSnapshot].map((routine) => routine(schema))
}
