// No two calls can deadlock: each takes its own member's row first, skips other members' rows if they are locked,
// and then takes leases in order of context and partition.
import type { Format } from '../sql/format.ts'
import { createReader, createWriter } from '../sql/routines.ts'

const HELD = { _service: 'text', _node: 'text', _contexts: 'text[]', _partitions: 'integer[]', _epochs: 'bigint[]' }
const EXPIRY = `clock_timestamp() + _ttl_ms * interval '1 millisecond'`
const LEASE_FIELDS = `'context', context, 'partition', partition, 'epoch', epoch`
const LEASES_JSON = `coalesce(json_agg(json_build_object(${LEASE_FIELDS})), '[]')::text`
const TIME_LEFT = `'expiresInMs', extract(epoch FROM expires_at - moment) * 1000`

function tables(schema: string): string {
  return `
CREATE TABLE ${schema}.wow_lease_services (service text COLLATE "C" PRIMARY KEY, partitions integer NOT NULL);
CREATE TABLE ${schema}.wow_lease_members (
  service text COLLATE "C", node text COLLATE "C", expires_at timestamptz NOT NULL, member text NOT NULL,
  PRIMARY KEY (service, node)
) WITH (fillfactor = 40, vacuum_truncate = false);
CREATE TABLE ${schema}.wow_leases (
  service text COLLATE "C", context text COLLATE "C", partition integer,
  epoch bigint NOT NULL, node text COLLATE "C", expires_at timestamptz NOT NULL,
  PRIMARY KEY (service, context, partition)
) WITH (fillfactor = 40, vacuum_truncate = false);`
}

/** Updates the named leases whose node and epoch still match, and returns them. */
function updateHeld(schema: string, change: string): string {
  return `
  WITH held AS MATERIALIZED (
    SELECT context, partition FROM ${schema}.wow_leases
    WHERE service = _service AND node = _node
      AND (context, partition, epoch) IN (SELECT * FROM unnest(_contexts, _partitions, _epochs))
    ORDER BY context, partition FOR UPDATE
  ), changed AS (
    UPDATE ${schema}.wow_leases SET ${change}
    WHERE service = _service AND (context, partition) IN (SELECT * FROM held)
    RETURNING context, partition, epoch
  ) SELECT ${LEASES_JSON} INTO _leases FROM changed;
  RETURN _leases;`
}

function routines(schema: string): string[] {
  return [
    createWriter(schema, {
      name: 'wow_lease_fix_partitions',
      parameters: { _service: 'text', _partitions: 'integer' },
      body: `
  INSERT INTO ${schema}.wow_lease_services VALUES (_service, _partitions) ON CONFLICT DO NOTHING;
  RETURN (SELECT partitions::text FROM ${schema}.wow_lease_services WHERE service = _service);`,
    }),
    createWriter(schema, {
      name: 'wow_lease_renew',
      parameters: { ...HELD, _member: 'text', _ttl_ms: 'double precision' },
      joins: 'hashjoin',
      variables: '_leases text;',
      body: `
  INSERT INTO ${schema}.wow_lease_members VALUES (_service, _node, ${EXPIRY}, _member)
  ON CONFLICT (service, node) DO UPDATE SET expires_at = excluded.expires_at, member = excluded.member;
  DELETE FROM ${schema}.wow_lease_members WHERE service = _service AND node IN (
    SELECT node FROM ${schema}.wow_lease_members
    WHERE service = _service AND expires_at < now() FOR UPDATE SKIP LOCKED
  );${updateHeld(schema, `expires_at = ${EXPIRY}`)}`,
    }),
    createWriter(schema, {
      name: 'wow_lease_acquire',
      parameters: {
        _service: 'text',
        _node: 'text',
        _context: 'text',
        _partitions: 'integer[]',
        _ttl_ms: 'double precision',
      },
      variables: '_leases text;',
      body: `
  WITH taken AS (
    INSERT INTO ${schema}.wow_leases AS lease
    SELECT _service, _context, partition, 1, _node, ${EXPIRY}
    FROM unnest(_partitions) AS partition GROUP BY partition ORDER BY partition
    ON CONFLICT (service, context, partition) DO UPDATE
    SET epoch = lease.epoch + 1, node = _node, expires_at = ${EXPIRY}
    WHERE lease.node IS NULL OR lease.node = _node OR lease.expires_at <= clock_timestamp()
    RETURNING context, partition, epoch
  ) SELECT ${LEASES_JSON} INTO _leases FROM taken;
  RETURN _leases;`,
    }),
    createWriter(schema, {
      name: 'wow_lease_release',
      parameters: HELD,
      joins: 'hashjoin',
      variables: '_leases text;',
      body: updateHeld(schema, 'node = NULL'),
    }),
    createWriter(schema, {
      name: 'wow_lease_leave',
      parameters: { _service: 'text', _node: 'text' },
      body: `
  DELETE FROM ${schema}.wow_lease_members WHERE service = _service AND node = _node;
  RETURN NULL;`,
    }),
    createReader(schema, {
      name: 'wow_lease_routes',
      parameters: { _service: 'text' },
      body: `
  -- The clock is read once, and after the snapshot, so that no row has more than its ttl left.
  RETURN QUERY WITH clock AS MATERIALIZED (SELECT clock_timestamp() AS moment) SELECT json_build_object(
    'members', ARRAY(
      SELECT json_build_object('member', member, ${TIME_LEFT}) FROM ${schema}.wow_lease_members
      WHERE service = _service AND expires_at > moment),
    'leases', ARRAY(
      SELECT json_build_object(${LEASE_FIELDS}, 'node', node, ${TIME_LEFT})
      FROM ${schema}.wow_leases WHERE service = _service AND node IS NOT NULL AND expires_at > moment)
  )::text FROM clock;`,
    }),
  ]
}

export const leaseFormat: Format = {
  name: 'lease',
  migrations: [tables],
  routines,
  privileges: {
    wow_lease_services: ['SELECT', 'INSERT'],
    wow_lease_members: ['SELECT', 'INSERT', 'UPDATE', 'DELETE'],
    wow_leases: ['SELECT', 'INSERT', 'UPDATE'],
  },
}
