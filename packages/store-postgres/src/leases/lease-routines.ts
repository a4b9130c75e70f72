// A lease whose `expires_at` is null is attached: it expires with its holder's member row, and has expired if that row
// is gone. A renewal attaches the leases that it names and detaches the holder's others, so it usually writes one row.
//
// An attached lease is taken only once the member row is deleted, which the row's lock orders with a late renewal.
// Changing leases, or adding a member row, takes the service's lock. No two calls can deadlock: a call waits for no
// member row but its own, and takes that before the service's lock.
import { literal } from '../sql/quoting.ts'
import { createReader, createWriter, type Routine } from '../sql/routines.ts'

const HELD = { _service: 'text', _node: 'text', _contexts: 'text[]', _partitions: 'integer[]', _epochs: 'bigint[]' }
const EXPIRY = `clock_timestamp() + _ttl_ms * interval '1 millisecond'`
const LEASE_FIELDS = `'context', context, 'partition', partition, 'epoch', epoch`
const LEASES_JSON = `coalesce(json_agg(json_build_object(${LEASE_FIELDS})), '[]')::text`
const IS_OWN = 'service = _service AND node = _node'
const IS_NAMED = '(context, partition, epoch) IN (SELECT * FROM unnest(_contexts, _partitions, _epochs))'

/** The table's oid keeps apart the services of one name in different schemas. */
function lockService(schema: string): string {
  const tableOid = `${literal(`${schema}.wow_leases`)}::regclass::oid::bigint`
  return `PERFORM pg_advisory_xact_lock(hashtextextended(_service, ${tableOid}));`
}

/** Skips locked rows, which another transaction is renewing or deleting. */
function deleteExpiredMembers(schema: string): string {
  return `DELETE FROM ${schema}.wow_lease_members WHERE service = _service AND node = ANY (ARRAY(
    SELECT node FROM ${schema}.wow_lease_members
    WHERE service = _service AND expires_at <= clock_timestamp() FOR UPDATE SKIP LOCKED
  ));`
}

function fixPartitions(schema: string): Routine {
  return {
    name: 'wow_lease_fix_partitions',
    parameters: { _service: 'text', _partitions: 'integer' },
    body: `
  INSERT INTO ${schema}.wow_lease_services VALUES (_service, _partitions) ON CONFLICT DO NOTHING;
  RETURN (SELECT partitions::text FROM ${schema}.wow_lease_services WHERE service = _service);`,
  }
}

function renew(schema: string): Routine {
  const lockMember = `FROM ${schema}.wow_lease_members WHERE ${IS_OWN} FOR UPDATE;`
  const needsChange = `${IS_OWN} AND (expires_at IS NULL) <> (${IS_NAMED})`
  return {
    name: 'wow_lease_renew',
    parameters: { ...HELD, _member: 'text', _ttl_ms: 'double precision' },
    joins: 'hashjoin',
    variables: '_previous_expiry timestamptz; _is_new boolean;',
    body: `
  SELECT expires_at INTO _previous_expiry ${lockMember}
  _is_new := NOT FOUND;
  IF _is_new THEN
    INSERT INTO ${schema}.wow_lease_members VALUES (_service, _node, '-infinity') ON CONFLICT DO NOTHING;
    SELECT expires_at INTO STRICT _previous_expiry ${lockMember}
  END IF;
  UPDATE ${schema}.wow_lease_members SET expires_at = ${EXPIRY} WHERE ${IS_OWN};
  -- Asked first, since an upsert that changes nothing still locks the row, which is a write.
  IF NOT EXISTS (SELECT FROM ${schema}.wow_lease_member_details WHERE ${IS_OWN} AND member = _member) THEN
    INSERT INTO ${schema}.wow_lease_member_details VALUES (_service, _node, _member)
    ON CONFLICT (service, node) DO UPDATE SET member = excluded.member;
  END IF;
  IF _is_new OR EXISTS (SELECT FROM ${schema}.wow_leases WHERE ${needsChange}) THEN
    ${lockService(schema)}
    UPDATE ${schema}.wow_leases SET expires_at = CASE WHEN expires_at IS NULL THEN _previous_expiry END
    WHERE ${needsChange};
    ${deleteExpiredMembers(schema)}
  END IF;
  RETURN (SELECT ${LEASES_JSON} FROM ${schema}.wow_leases WHERE ${IS_OWN} AND expires_at IS NULL AND ${IS_NAMED});`,
  }
}

function acquire(schema: string): Routine {
  return {
    name: 'wow_lease_acquire',
    parameters: {
      _service: 'text',
      _node: 'text',
      _context: 'text',
      _partitions: 'integer[]',
      _ttl_ms: 'double precision',
    },
    variables: '_members text[]; _leases text;',
    body: `
  ${lockService(schema)}
  ${deleteExpiredMembers(schema)}
  _members := ARRAY(SELECT node FROM ${schema}.wow_lease_members WHERE service = _service);
  WITH taken AS (
    INSERT INTO ${schema}.wow_leases AS lease
    SELECT _service, _context, partition, 1, _node, ${EXPIRY} FROM unnest(_partitions) AS partition GROUP BY partition
    ON CONFLICT (service, context, partition) DO UPDATE
    SET epoch = lease.epoch + 1, node = _node, expires_at = ${EXPIRY}
    WHERE lease.node IS NULL OR lease.node = _node
      OR coalesce(lease.expires_at <= clock_timestamp(), lease.node <> ALL (_members))
    RETURNING context, partition, epoch
  ) SELECT ${LEASES_JSON} INTO _leases FROM taken;
  RETURN _leases;`,
  }
}

function release(schema: string): Routine {
  return {
    name: 'wow_lease_release',
    parameters: HELD,
    joins: 'hashjoin',
    body: `
  ${lockService(schema)}
  UPDATE ${schema}.wow_leases SET node = NULL WHERE ${IS_OWN} AND ${IS_NAMED};
  RETURN NULL;`,
  }
}

function leave(schema: string): Routine {
  return {
    name: 'wow_lease_leave',
    parameters: { _service: 'text', _node: 'text' },
    variables: '_expiry timestamptz;',
    body: `
  DELETE FROM ${schema}.wow_lease_members WHERE ${IS_OWN} RETURNING expires_at INTO _expiry;
  IF FOUND THEN
    ${lockService(schema)}
    UPDATE ${schema}.wow_leases SET expires_at = _expiry WHERE ${IS_OWN} AND expires_at IS NULL;
  END IF;
  RETURN NULL;`,
  }
}

function routes(schema: string): Routine {
  const timeLeft = `'expiresInMs', extract(epoch FROM expires_at - moment) * 1000`
  return {
    name: 'wow_lease_routes',
    parameters: { _service: 'text' },
    joins: 'hashjoin',
    body: `
  -- The clock is read once, and after the snapshot, so that no row has more than its ttl left.
  -- The member rows are read once too: while an old snapshot is open, each has thousands of versions.
  RETURN QUERY WITH clock AS MATERIALIZED (SELECT clock_timestamp() AS moment), members AS MATERIALIZED (
    SELECT node, expires_at FROM ${schema}.wow_lease_members WHERE service = _service
  ), leases AS (
    SELECT context, partition, epoch, node, coalesce(lease.expires_at, members.expires_at) AS expires_at
    FROM ${schema}.wow_leases AS lease LEFT JOIN members USING (node) WHERE service = _service AND node IS NOT NULL
  ) SELECT json_build_object(
    'members', ARRAY(
      SELECT json_build_object('member', member, ${timeLeft})
      FROM members JOIN ${schema}.wow_lease_member_details USING (node)
      WHERE service = _service AND expires_at > moment),
    'leases', ARRAY(
      SELECT json_build_object(${LEASE_FIELDS}, 'node', node, ${timeLeft}) FROM leases WHERE expires_at > moment)
  )::text FROM clock;`,
  }
}

export function leaseRoutines(schema: string): string[] {
  const writers = [fixPartitions, renew, acquire, release, leave]
  return [...writers.map((writer) => createWriter(schema, writer(schema))), createReader(schema, routes(schema))]
}
