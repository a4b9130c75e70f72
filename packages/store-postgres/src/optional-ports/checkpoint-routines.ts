// Every change to a partition's progress first locks its checkpoint, and checkpoints are locked in partition order.
// So commits, resumes and rewinds cannot deadlock. No statement has a join that the planner could get wrong.
// What is set aside is looked up one id at a time: before PostgreSQL 17, `id = ANY (...)` may read all of it instead.
import { isErased, lockIdsAgainstErasure } from '../log/erasure-guard.ts'
import { lastOffset } from '../log/partition-offsets.ts'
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
function forSubscription(schema: string, routine: Routine): Routine {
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

function endOfPartition(schema: string, partition: string): string {
  const contextKey = `(SELECT context_key FROM ${schema}.wow_log_types
    WHERE service = _service AND context = _context LIMIT 1)`
  return lastOffset(schema, contextKey, partition)
}

/**
 * The key comes from the table, since logical replication copies no sequence. The loop repeats only when another
 * subscription has just taken that key. Checkpoints that exist are left out, since even `DO NOTHING` would wait for a
 * transaction that moves one.
 */
function register(schema: string): Routine {
  return {
    name: 'wow_log_subscribe',
    parameters: { _count: 'integer', _from: 'text' },
    body: `
  WHILE _key IS NULL LOOP
    INSERT INTO ${schema}.wow_log_subscriptions
    SELECT _service, _context, _aggregate, _name, coalesce(max(subscription_key), 0) + 1
    FROM ${schema}.wow_log_subscriptions ON CONFLICT DO NOTHING;${findKey(schema)}
  END LOOP;
  INSERT INTO ${schema}.wow_log_checkpoints
  SELECT _key, n, CASE _from WHEN 'now' THEN ${endOfPartition(schema, 'n')} ELSE 0 END, 0
  FROM generate_series(0, _count - 1) AS n
  WHERE n NOT IN (SELECT partition FROM ${schema}.wow_log_checkpoints WHERE ${OWN})
  ORDER BY n ON CONFLICT DO NOTHING;
  RETURN NULL;`,
  }
}

function read(schema: string): Routine {
  const setAside = `SELECT json_build_object(
      'partition', partition, 'id', id, 'position', position, 'attempts', attempts, 'parked', parked, 'error', error
    ) FROM ${schema}.wow_log_set_aside WHERE ${OWN} AND partition = ANY (_partitions)`
  const setAsideById = `SELECT entry.* FROM (SELECT DISTINCT unnest(_ids)) AS asked (wanted),
    LATERAL (${setAside} AND id = wanted LIMIT 1) AS entry`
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
        'lastOffset', ${endOfPartition(schema, 'stored.partition')})
      FROM ${schema}.wow_log_checkpoints AS stored WHERE ${OWN} AND partition = ANY (_partitions)),
    'setAside', CASE WHEN _ids IS NULL THEN ARRAY(${setAside}) ELSE ARRAY(${setAsideById}) END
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
    variables: '_id text;',
    body: `
  IF ${lock(schema, 'stamp', 'partition = ANY (_partitions)')} <> _stamps THEN RETURN 'false'; END IF;
  UPDATE ${schema}.wow_log_checkpoints
  SET partition_offset = _offsets[width_bucket(partition, _partitions)], stamp = stamp + 1
  WHERE ${OWN} AND partition = ANY (_partitions);
  IF json_array_length(_set_aside) > 0 THEN${lockIdsAgainstErasure(`SELECT id FROM ${given} WHERE error IS NOT NULL`)}
    INSERT INTO ${schema}.wow_log_set_aside (subscription_key, partition, id, position, attempts, parked, error)
    SELECT _key, partition, id, "position", attempts, parked,
      CASE WHEN error IS NULL OR ${isErased(schema, 'id')} THEN NULL ELSE error END
    FROM ${given}
    ON CONFLICT (subscription_key, id) DO UPDATE SET partition = excluded.partition, position = excluded.position,
      attempts = excluded.attempts, parked = excluded.parked, error = excluded.error;
  END IF;
  IF json_array_length(_caught_up) > 0 THEN
    FOR _id IN SELECT json_array_elements_text(_caught_up) LOOP
      DELETE FROM ${schema}.wow_log_set_aside WHERE ${OWN} AND id = _id;
    END LOOP;
  END IF;
  RETURN 'true';`,
  }
}

/** The fast path, for one partition with no change to what is set aside, as after a single command with `waitFor`. */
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

/** One id has statements of its own, since a plan for both cases would read all that is set aside. */
function resume(schema: string): Routine {
  const resumeWhere = (parked: string): string => `
    _partitions := ARRAY(SELECT DISTINCT partition FROM ${schema}.wow_log_set_aside WHERE ${parked});
    _partitions := ${lock(schema, 'partition', 'partition = ANY (_partitions)')};
    WITH resumed AS (
      UPDATE ${schema}.wow_log_set_aside SET parked = false, attempts = 0
      WHERE ${parked} AND partition = ANY (_partitions) RETURNING partition
    ) SELECT count(*), array_agg(DISTINCT partition) INTO _count, _partitions FROM resumed;`
  return {
    name: 'wow_log_resume',
    parameters: { _id: 'text' },
    variables: '_partitions integer[]; _count integer;',
    body: `
  IF _id IS NULL THEN${resumeWhere(`${OWN} AND parked`)}
  ELSE${resumeWhere(`${OWN} AND parked AND id = _id`)}
  END IF;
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

/** The routines that can share a transaction with the user's writes return whether they made their change. */
export function checkpointRoutines(schema: string): string[] {
  const writers = [register, commit, resume, rewind].map((write) =>
    createWriter(schema, forSubscription(schema, write(schema))),
  )
  return [
    createReader(schema, forSubscription(schema, read(schema))),
    ...writers,
    createWriter(schema, commitOne(schema)),
  ]
}
