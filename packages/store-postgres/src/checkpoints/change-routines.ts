// Changes to a subscription's progress. No statement has a join that the planner could get wrong. What is set aside is
// looked up one id at a time: before PostgreSQL 17, `id = ANY (...)` may read all of it instead.
import { FORCE_INDEX_SCANS } from '../log/append-routines.ts'
import { isErased, lockIdsAgainstErasure } from '../log/erasure-guard.ts'
import { TOKEN } from '../log/row-columns.ts'
import { createProcedure, createWorkFunction, createWriter, type Routine } from '../sql/routines.ts'
import {
  contextKeyOf,
  forEachKind,
  forSubscription,
  lockCheckpoints,
  lockSubscription,
  OWN,
} from './subscription-sql.ts'

/** Up to this many checkpoints of a kind are looked up one by one, as after a single command with `waitFor`. */
const FEW_CHECKPOINTS = 3

/** The arrays of checkpoints are sorted by kind and partition. One more element of `_firsts` ends the last kind. */
const CHECKPOINT_PARAMETERS = { _firsts: 'integer[]', _partitions: 'integer[]' }
const PARTITIONS_OF_KIND = '_partitions[_firsts[_kind] : _firsts[_kind + 1] - 1]'

/** Only the checkpoints that change are locked, so no other node's transaction is waited for. */
function claim(schema: string): Routine {
  const changes = `CASE WHEN partition = ANY (_wanted) THEN worker IS NULL OR worker = ANY (_gone) ELSE worker = _node END`
  const claimKind = `
    _wanted := ${PARTITIONS_OF_KIND};
    _locked := ${lockCheckpoints(schema, changes)};
    UPDATE ${schema}.wow_log_checkpoints
    SET worker = CASE WHEN partition = ANY (_wanted) THEN _node END,
      stamp = CASE WHEN partition = ANY (_wanted) THEN _stamp ELSE stamp END
    WHERE ${OWN} AND partition = ANY (_locked);`
  return {
    name: 'wow_log_claim_checkpoints',
    parameters: { ...CHECKPOINT_PARAMETERS, _node: 'text', _gone: 'text[]', _stamp: 'bigint' },
    variables: '_wanted integer[]; _locked integer[];',
    body: `${forEachKind(schema, claimKind)}
  RETURN NULL;`,
  }
}

/**
 * Moves the checkpoints of one kind whose stamp and tokens match, and adds them to `_moved`. The only plan is a scan of
 * the primary key, which locks them in order. `width_bucket` finds a partition's place in the arrays by bisection.
 */
function moveCheckpoints(schema: string): string {
  const update = (condition: string, place: string): string => `
      UPDATE ${schema}.wow_log_checkpoints AS stored SET partition_offset = _offsets[${place}], stamp = _stamp
      WHERE ${OWN} AND ${condition} AND stamp = _stamps[${place}] AND _token_sums[${place}] = (
        SELECT coalesce(sum(${TOKEN} % ${2 ** 32}), 0) FROM ${schema}.wow_log AS log
        WHERE log.context_key = ${contextKeyOf(schema, '_context')} AND log.partition = stored.partition
          AND log.partition_offset > stored.partition_offset
          AND log.partition_offset <= _offsets[${place}]
      );
      GET DIAGNOSTICS _count = ROW_COUNT;
      _moved := _moved + _count;`
  return `
    IF _firsts[_kind + 1] - _firsts[_kind] <= ${FEW_CHECKPOINTS} THEN
      FOR _n IN _firsts[_kind] .. _firsts[_kind + 1] - 1 LOOP${update('partition = _partitions[_n]', '_n')}
      END LOOP;
    ELSE
      _own := ${PARTITIONS_OF_KIND};
      _before := _firsts[_kind] - 1;${update('partition = ANY (_own)', '_before + width_bucket(stored.partition, _own)')}
    END IF;`
}

function changeSetAside(schema: string): string {
  const given = `json_to_recordset(_set_aside) AS given (
      kind integer, partition integer, id text, "position" bigint, index integer, attempts integer, parked boolean, error text
    )`
  const changeKind = `
    INSERT INTO ${schema}.wow_log_set_aside (subscription_key, partition, id, position, event_index, attempts, parked, error)
    SELECT _key, partition, id, "position", index, attempts, parked,
      CASE WHEN error IS NULL OR ${isErased(schema, 'id')} THEN NULL ELSE error END
    FROM ${given} WHERE kind = _kind - 1
    ON CONFLICT (subscription_key, id) DO UPDATE
    SET partition = excluded.partition, position = excluded.position, event_index = excluded.event_index,
      attempts = excluded.attempts, parked = excluded.parked, error = excluded.error;
    FOR _id IN SELECT id FROM json_to_recordset(_caught_up) AS given (kind integer, id text) WHERE kind = _kind - 1 LOOP
      DELETE FROM ${schema}.wow_log_set_aside WHERE ${OWN} AND id = _id;
    END LOOP;`
  return lockIdsAgainstErasure(`SELECT id FROM ${given} WHERE error IS NOT NULL`) + forEachKind(schema, changeKind)
}

function refuseLostErasures(schema: string): string {
  return `
    IF EXISTS (SELECT FROM json_to_recordset(_erased) AS given (kind integer, id text)
      WHERE kind = _kind - 1 AND NOT ${isErased(schema, 'id')}) THEN RETURN 'false'; END IF;`
}

/**
 * The fast path for a waited command: two checkpoints of one kind, or the same one twice, and nothing else. The first has
 * the lower partition.
 */
function commitPair(schema: string): string[] {
  const move = (n: number): string => `
    UPDATE ${schema}.wow_log_checkpoints AS stored SET partition_offset = _offset_${n}, stamp = _stamp
    WHERE subscription_key = _key AND partition = _partition_${n} AND stamp = _stamp_${n} AND _token_sum_${n} = (
      SELECT coalesce(pg_catalog.sum(${TOKEN} % ${2 ** 32}), 0) FROM ${schema}.wow_log AS log
      WHERE log.context_key = _context_key AND log.partition = _partition_${n}
        AND log.partition_offset > stored.partition_offset AND log.partition_offset <= _offset_${n});`
  const checkpoint = (n: number): Record<string, string> => ({
    [`_partition_${n}`]: 'integer',
    [`_offset_${n}`]: 'bigint',
    [`_stamp_${n}`]: 'bigint',
    [`_token_sum_${n}`]: 'bigint',
  })
  const key = { _service: 'text', _name: 'text', _context: 'text', _aggregate: 'text' }
  const name = 'wow_log_commit_pair'
  const parameters = { _lock: 'text', ...key, _stamp: 'bigint', ...checkpoint(1), ...checkpoint(2) }
  const variables = '_key integer; _context_key integer;'
  const moveBoth = `
  SELECT subscription_key, ${contextKeyOf(schema, '_context')} INTO _key, _context_key FROM ${schema}.wow_log_subscriptions
  WHERE service = _service AND context = _context AND aggregate = _aggregate AND name = _name;${move(1)}
  IF FOUND AND _partition_2 > _partition_1 THEN${move(2)}
  END IF;`
  const alone = `
  _ignored := ${FORCE_INDEX_SCANS} || pg_catalog.set_config('plan_cache_mode', 'force_generic_plan', true);${moveBoth}
  _result := FOUND::text;
  IF NOT FOUND THEN ROLLBACK; RETURN; END IF;`
  const withWrites = `${takeLock(schema)}${moveBoth}
  RETURN FOUND::text;`
  return [
    createProcedure(schema, { name, parameters, variables, body: alone }),
    createWorkFunction(schema, { name, parameters, variables, body: withWrites }),
  ]
}

function takeLock(schema: string): string {
  return `
  IF _lock = 'shared' THEN${lockSubscription(schema, 'shared')}
  ELSIF _lock = 'exclusive' THEN${lockSubscription(schema, 'exclusive')}
  END IF;`
}

/** `_lock` is `none` unless the user's writes follow. */
function commit(schema: string): Routine {
  return {
    name: 'wow_log_commit_progress',
    rollsBackOnFalse: true,
    parameters: {
      _lock: 'text',
      ...CHECKPOINT_PARAMETERS,
      _offsets: 'bigint[]',
      _stamps: 'bigint[]',
      _token_sums: 'bigint[]',
      _stamp: 'bigint',
      _set_aside: 'json',
      _caught_up: 'json',
      _erased: 'json',
    },
    variables: '_moved integer := 0; _count integer; _own integer[]; _before integer; _id text;',
    body: `${takeLock(schema)}${forEachKind(schema, moveCheckpoints(schema))}
  IF _moved < cardinality(_partitions) THEN RETURN 'false'; END IF;
  IF json_array_length(_erased) > 0 THEN${forEachKind(schema, refuseLostErasures(schema))}
  END IF;
  IF json_array_length(_set_aside) + json_array_length(_caught_up) > 0 THEN${changeSetAside(schema)}
  END IF;
  RETURN 'true';`,
  }
}

/** One id has statements of its own, since a plan for both cases would read all that is set aside. */
function resume(schema: string): Routine {
  const resumeWhere = (parked: string): string => {
    const lock = `
    _partitions := ARRAY(SELECT DISTINCT partition FROM ${schema}.wow_log_set_aside WHERE ${parked});
    _locked[_kind] := ${lockCheckpoints(schema, 'partition = ANY (_partitions)')}::text;`
    const update = `
    _partitions := _locked[_kind]::integer[];
    UPDATE ${schema}.wow_log_set_aside SET parked = false, attempts = 0 WHERE ${parked} AND partition = ANY (_partitions);
    GET DIAGNOSTICS _count = ROW_COUNT;
    _resumed := _resumed + _count;`
    return forEachKind(schema, lock) + forEachKind(schema, update)
  }
  return {
    name: 'wow_log_resume_parked',
    parameters: { _id: 'text' },
    // `_locked` holds each kind's partitions as text, since the arrays within an array must be of one length.
    variables: '_partitions integer[]; _locked text[]; _count integer; _resumed integer := 0;',
    body: `
  IF _id IS NULL THEN${resumeWhere(`${OWN} AND parked`)}
  ELSE${resumeWhere(`${OWN} AND parked AND id = _id`)}
  END IF;
  RETURN _resumed::text;`,
  }
}

/** It is given only the aggregate's own kind. */
function skip(schema: string): Routine {
  const update = `
    UPDATE ${schema}.wow_log_set_aside
    SET position = _next_position, event_index = _next_index, parked = false, attempts = 0, error = NULL
    WHERE ${OWN} AND id = _id AND parked AND position = _position AND event_index = _index;
    RETURN FOUND::text;`
  return {
    name: 'wow_log_skip_parked',
    parameters: {
      _id: 'text',
      _position: 'bigint',
      _index: 'integer',
      _next_position: 'bigint',
      _next_index: 'integer',
    },
    body: `${forEachKind(schema, update)}
  RETURN 'false';`,
  }
}

export function changeRoutines(schema: string): string[] {
  const writers = [claim, commit, resume, skip].map((routine) => createWriter(schema, forSubscription(routine(schema))))
  return [...writers, ...commitPair(schema)]
}
