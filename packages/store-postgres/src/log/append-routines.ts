// Every writer of an aggregate holds its partition's counter row until it commits, and counters are taken in order.
// So offsets follow commit order, appends cannot deadlock, and under those locks the conflicts are a settled fact.
import { literal } from '../sql/quoting.ts'
import { createProcedure, createWriter } from '../sql/routines.ts'
import { newestToken } from './erasure-guard.ts'
import { ROW_COLUMNS } from './row-columns.ts'
import { STREAM_PARAMETERS, STREAMS_PARAMETERS } from './stream-arguments.ts'

const COLUMNS = `context_key, type_key, partition, partition_offset, id, ${ROW_COLUMNS.map(({ name }) => name).join(', ')}`
const ADD_TO_COUNTER = `ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = counter.last_offset + excluded.last_offset`

export function rowParameters(suffix: '' | '[]', columns = ROW_COLUMNS): Record<string, string> {
  return Object.fromEntries(columns.map(({ name, type }) => [`_${name}`, type + suffix]))
}

/** Gives an aggregate type its keys at its first append. Called before any counter is locked. */
function registerType(schema: string): string {
  const body = `
BEGIN
  LOCK TABLE ${schema}.wow_log_types IN SHARE ROW EXCLUSIVE MODE;
  INSERT INTO ${schema}.wow_log_types
  SELECT _service, _context, _aggregate, coalesce(max(type_key), 0) + 1,
    coalesce(max(context_key) FILTER (WHERE service = _service AND context = _context), max(type_key) + 1, 1)
  FROM ${schema}.wow_log_types ON CONFLICT DO NOTHING;
  SELECT type_key, context_key INTO _type_key, _context_key FROM ${schema}.wow_log_types
  WHERE service = _service AND context = _context AND aggregate = _aggregate;
END`
  return `
CREATE FUNCTION ${schema}.wow_log_register(
  _service text, _context text, _aggregate text, OUT _type_key integer, OUT _context_key integer
) LANGUAGE plpgsql AS ${literal(body)};`
}

export function findKeys(schema: string, [service, context, aggregate]: readonly string[]): string {
  return `
  SELECT type_key, context_key INTO _type_key, _context_key FROM ${schema}.wow_log_types
  WHERE service = ${service} AND context = ${context} AND aggregate = ${aggregate};
  IF NOT FOUND THEN
    SELECT * INTO _type_key, _context_key FROM ${schema}.wow_log_register(${service}, ${context}, ${aggregate});
  END IF;`
}

/** Writes one row at the partition's next offset, which it leaves in `_offset`. The last statement is left open. */
export function insertRow(schema: string): string {
  return `
  INSERT INTO ${schema}.wow_log_partitions AS counter VALUES (_context_key, _partition, 1)
  ${ADD_TO_COUNTER} RETURNING last_offset INTO _offset;
  INSERT INTO ${schema}.wow_log (${COLUMNS})
  VALUES (_context_key, _type_key, _partition, _offset, _id, ${Object.keys(rowParameters('')).join(', ')})`
}

/** Takes counters without moving them. `counters` gives each as it is made if it is missing. */
export function lockCounters(schema: string, counters: string): string {
  return `
  INSERT INTO ${schema}.wow_log_partitions AS counter ${counters}
  ON CONFLICT (context_key, partition) DO UPDATE SET last_offset = 0 WHERE false;`
}

/** The cheap path. It has no plan that could go wrong, so it does without the planner's settings. */
function appendOne(schema: string): string {
  return createProcedure(schema, {
    name: 'wow_log_append_row',
    parameters: { ...STREAM_PARAMETERS, _partition: 'integer', _previous_token: 'bigint', ...rowParameters('') },
    variables: '_type_key integer; _context_key integer; _offset bigint;',
    body: `${findKeys(schema, ['_service', '_context', '_aggregate'])}
  IF ${newestToken(schema, '_type_key')} <> _previous_token THEN
    _result := '[null]';
    ROLLBACK;
    RETURN;
  END IF;${insertRow(schema)}
  ON CONFLICT DO NOTHING;
  IF FOUND THEN
    _result := pg_catalog.concat('[', _offset, ']');
  ELSE
    _result := '[null]';
    ROLLBACK;
  END IF;`,
  })
}

/** Writes the rows of all appends but `_conflicts`. The offsets are worked out apart, so no payload is ever sorted. */
function writeRows(schema: string): string {
  const unnested = ROW_COLUMNS.map(({ name }) => `unnest(_${name})`)
  return `
    WITH given AS (
      SELECT _context_keys[type] AS context_key, partition, n, append NOT IN (SELECT unnest(_conflicts)) AS kept
      FROM unnest(_types, _partitions, _appends) WITH ORDINALITY AS given (type, partition, append, n)
    ), counted AS (
      INSERT INTO ${schema}.wow_log_partitions AS counter
      SELECT context_key, partition, count(*) FROM given WHERE kept GROUP BY 1, 2 ORDER BY 1, 2
      ${ADD_TO_COUNTER} RETURNING *
    ) SELECT array_agg(assigned ORDER BY n) INTO _offsets FROM (
      SELECT n, CASE WHEN kept THEN
        last_offset + 1 - row_number() OVER (PARTITION BY context_key, partition, kept ORDER BY n DESC)
      END AS assigned FROM given LEFT JOIN counted USING (context_key, partition)
    ) AS numbered;
    INSERT INTO ${schema}.wow_log (${COLUMNS})
    SELECT * FROM (
      SELECT _context_keys[unnest(_types)], _type_keys[unnest(_types)], unnest(_partitions),
        unnest(_offsets) AS assigned, unnest(_ids), ${unnested.join(', ')}
    ) AS given WHERE assigned IS NOT NULL;`
}

function findConflicts(schema: string): string {
  const sameStream = `${schema}.wow_log AS log WHERE log.type_key = _type_keys[given.type] AND log.id = given.id`
  const counters = `SELECT DISTINCT _context_keys[type], partition, 0
    FROM unnest(_types, _partitions) AS given (type, partition) ORDER BY 1, 2`
  return `${lockCounters(schema, counters)}
    _conflicts := _conflicts || ARRAY(
      SELECT DISTINCT append
      FROM unnest(_appends, _types, _ids, _position, _request_id) AS given (append, type, id, position, request_id)
      WHERE (SELECT true FROM ${sameStream} AND log.position = given.position)
        OR (SELECT true FROM ${sameStream} AND log.request_id = given.request_id)
    );`
}

/** Conflicts are rare, so it first tries without looking for any. Each array has an element for each row. */
function appendMany(schema: string): string {
  return createWriter(schema, {
    name: 'wow_log_append_rows',
    parameters: {
      ...STREAMS_PARAMETERS,
      _partitions: 'integer[]',
      _appends: 'integer[]',
      _first_rows: 'integer[]',
      _previous_tokens: 'bigint[]',
      ...rowParameters('[]'),
    },
    joins: 'hashjoin',
    variables: `_type_key integer; _context_key integer; _type_keys integer[]; _context_keys integer[];
  _offsets bigint[]; _conflicts integer[];`,
    body: `
  FOR _n IN 1..cardinality(_services) LOOP${findKeys(schema, ['_services[_n]', '_contexts[_n]', '_aggregates[_n]'])}
    _type_keys[_n] := _type_key;
    _context_keys[_n] := _context_key;
  END LOOP;
  _conflicts := ARRAY(
    SELECT _appends[n] FROM unnest(_first_rows, _previous_tokens) AS given (n, token)
    WHERE given.token <> ${newestToken(schema, '_type_keys[_types[n]]', '_ids[n]')}
  );
  BEGIN${writeRows(schema)}
  EXCEPTION WHEN unique_violation THEN${findConflicts(schema)}${writeRows(schema)}
  END;
  RETURN to_json(_offsets)::text;`,
  })
}

/** Either append answers with the offset of each row, or null where its aggregate conflicted. */
export function appendRoutines(schema: string): string[] {
  return [registerType(schema), appendOne(schema), appendMany(schema)]
}
