// Whoever changes a partition's progress first locks its checkpoint, and checkpoints are locked in partition order.
// So commits, resumes and rewinds cannot deadlock. No statement has a join that the planner could get wrong.
import { holdOffErasures, isErased } from '../log/erasure-guard.ts'
import { createReader, createWriter, type Routine } from '../sql/routines.ts'

const OWN = 'subscription_key = _key'
const KEY_PARAMETERS = { _service: 'text', _context: 'text', _aggregate: 'text', _name: 'text' }

function keyQuery(schema: string): string {
  return `SELECT subscription_key FROM ${schema}.wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name`
}

function findKey(schema: string): string {
  return `
  ${keyQuery(schema)} INTO _key;`
}

/** A routine about one subscription. `_key` is null if that was never registered. */
function keyed(schema: string, routine: Routine): Routine {
  return {
    ...routine,
    parameters: { ...KEY_PARAMETERS, ...routine.parameters },
    variables: `_key integer; ${routine.variables ?? ''}`,
    body: findKey(schema) + routine.body,
  }
}

function lock(schema: string, column: string, condition: string): string {
  return `ARRAY(SELECT ${column} FROM ${schema}.wow_log_checkpoints
    WHERE ${OWN} AND ${condition} ORDER BY partition FOR NO KEY UPDATE)`
}

function lastOffset(schema: string, partition: string): string {
  return `coalesce((SELECT last_offset FROM ${schema}.wow_log_partitions AS counter
    WHERE counter.partition = ${partition} AND context_key = (
      SELECT context_key FROM ${schema}.wow_log_types WHERE service = _service AND context = _context LIMIT 1
    )), 0)`
}

/** It leaves out the checkpoints that exist, since even `DO NOTHING` would wait for a transaction that moves one. */
function register(schema: string): Routine {
  return {
    name: 'wow_log_subscribe',
    parameters: { _count: 'integer', _from: 'text' },
    body: `
  IF _key IS NULL THEN
    INSERT INTO ${schema}.wow_log_subscriptions VALUES (_service, _context, _aggregate, _name)
    ON CONFLICT DO NOTHING;${findKey(schema)}
  END IF;
  INSERT INTO ${schema}.wow_log_checkpoints
  SELECT _key, n, CASE _from WHEN 'now' THEN ${lastOffset(schema, 'n')} ELSE 0 END, 0
  FROM generate_series(0, _count - 1) AS n
  WHERE n NOT IN (SELECT partition FROM ${schema}.wow_log_checkpoints WHERE ${OWN})
  ORDER BY n ON CONFLICT DO NOTHING;
  RETURN NULL;`,
  }
}

function read(schema: string): Routine {
  const setAside = (condition: string): string => `ARRAY(
    SELECT json_build_object(
      'partition', partition, 'id', id, 'position', position, 'attempts', attempts, 'parked', parked, 'error', error
    ) FROM ${schema}.wow_log_set_aside WHERE ${OWN} AND ${condition} AND partition = ANY (_partitions))`
  return {
    name: 'wow_log_read_progress',
    parameters: { _partitions: 'integer[]', _ids: 'text[]' },
    body: `
  IF _partitions IS NULL THEN
    _partitions := ARRAY(SELECT partition FROM ${schema}.wow_log_checkpoints WHERE ${OWN});
  END IF;
  RETURN QUERY SELECT json_build_object(
    'checkpoints', ARRAY(
      SELECT json_build_object('partition', partition, 'offset', partition_offset, 'stamp', stamp,
        'lastOffset', ${lastOffset(schema, 'stored.partition')})
      FROM ${schema}.wow_log_checkpoints AS stored WHERE ${OWN} AND partition = ANY (_partitions)),
    'setAside', CASE WHEN _ids IS NULL THEN ${setAside('true')} ELSE ${setAside('id = ANY (_ids)')} END
  )::text;`,
  }
}

/** The three arrays are in partition order, so that `width_bucket` finds a partition's place by bisection. */
function commit(schema: string): Routine {
  const given = `json_to_recordset(_set_aside)
      AS given (partition integer, id text, "position" bigint, attempts integer, parked boolean, error text)`
  return {
    name: 'wow_log_move_checkpoints',
    parameters: {
      _partitions: 'integer[]',
      _offsets: 'bigint[]',
      _stamps: 'bigint[]',
      _set_aside: 'json',
      _caught_up: 'json',
    },
    body: `
  IF ${lock(schema, 'stamp', 'partition = ANY (_partitions)')} <> _stamps THEN RETURN 'false'; END IF;
  UPDATE ${schema}.wow_log_checkpoints
  SET partition_offset = _offsets[width_bucket(partition, _partitions)], stamp = stamp + 1
  WHERE ${OWN} AND partition = ANY (_partitions);
  IF json_array_length(_set_aside) > 0 THEN${holdOffErasures(`SELECT id FROM ${given} WHERE error IS NOT NULL`)}
    INSERT INTO ${schema}.wow_log_set_aside (subscription_key, partition, id, position, attempts, parked, error)
    SELECT _key, partition, id, "position", attempts, parked,
      CASE WHEN error IS NULL OR ${isErased(schema, 'id')} THEN NULL ELSE error END
    FROM ${given}
    ON CONFLICT (subscription_key, id) DO UPDATE SET partition = excluded.partition, position = excluded.position,
      attempts = excluded.attempts, parked = excluded.parked, error = excluded.error;
  END IF;
  IF json_array_length(_caught_up) > 0 THEN
    DELETE FROM ${schema}.wow_log_set_aside
    WHERE ${OWN} AND id = ANY (ARRAY(SELECT json_array_elements_text(_caught_up)));
  END IF;
  RETURN 'true';`,
  }
}

/** The cheap path, for one partition with no change to what is set aside. A lone waited command takes it. */
function commitOne(schema: string): Routine {
  return {
    name: 'wow_log_move_checkpoint',
    parameters: { ...KEY_PARAMETERS, _partition: 'integer', _offset: 'bigint', _stamp: 'bigint' },
    joins: 'none',
    body: `
  UPDATE ${schema}.wow_log_checkpoints SET partition_offset = _offset, stamp = stamp + 1
  WHERE subscription_key = (${keyQuery(schema)}) AND partition = _partition AND stamp = _stamp;
  RETURN FOUND::text;`,
  }
}

function resume(schema: string): Routine {
  const parked = `${OWN} AND parked AND (_id IS NULL OR id = _id)`
  return {
    name: 'wow_log_resume',
    parameters: { _id: 'text' },
    variables: '_partitions integer[]; _count integer;',
    body: `
  _partitions := ARRAY(SELECT DISTINCT partition FROM ${schema}.wow_log_set_aside WHERE ${parked});
  _partitions := ${lock(schema, 'partition', 'partition = ANY (_partitions)')};
  WITH resumed AS (
    UPDATE ${schema}.wow_log_set_aside SET parked = false, attempts = 0
    WHERE ${parked} AND partition = ANY (_partitions) RETURNING partition
  ) SELECT count(*), array_agg(DISTINCT partition) INTO _count, _partitions FROM resumed;
  UPDATE ${schema}.wow_log_checkpoints SET stamp = stamp + 1 WHERE ${OWN} AND partition = ANY (_partitions);
  RETURN _count::text;`,
  }
}

function rewind(schema: string): Routine {
  return {
    name: 'wow_log_rewind',
    parameters: {},
    body: `
  PERFORM ${lock(schema, 'partition', 'true')};
  UPDATE ${schema}.wow_log_checkpoints SET partition_offset = 0, stamp = stamp + 1 WHERE ${OWN};
  DELETE FROM ${schema}.wow_log_set_aside WHERE ${OWN};
  RETURN 'true';`,
  }
}

/** Those that writes can join answer whether they made their change. */
export function checkpointRoutines(schema: string): string[] {
  const writers = [register, commit, resume, rewind].map((write) => createWriter(schema, keyed(schema, write(schema))))
  return [createReader(schema, keyed(schema, read(schema))), ...writers, createWriter(schema, commitOne(schema))]
}
