import type { Format } from '../sql/format.ts'
import { literal } from '../sql/quoting.ts'
import { leaseRoutines } from './lease-routines.ts'

export const leaseFormat: Format = {
  name: 'lease',
  migrations: [createFormat1, migrateToFormat2],
  routines: leaseRoutines,
  privileges: {
    wow_lease_services: ['SELECT', 'INSERT'],
    wow_lease_members: ['SELECT', 'INSERT', 'UPDATE', 'DELETE'],
    wow_lease_member_details: ['SELECT', 'INSERT', 'UPDATE'],
    wow_leases: ['SELECT', 'INSERT', 'UPDATE'],
  },
}

function createFormat1(schema: string): string {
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

/** Makes a renewal write one small row: a member's details get their own table, and a lease can share its expiry. */
function migrateToFormat2(schema: string): string {
  const members = `${schema}.wow_lease_members`
  const details = `${schema}.wow_lease_member_details`
  return `${lockBriefly([members, `${schema}.wow_leases`])}
CREATE TABLE ${details} (
  service text COLLATE "C", node text COLLATE "C", member text NOT NULL,
  PRIMARY KEY (service, node), FOREIGN KEY (service, node) REFERENCES ${members} ON DELETE CASCADE
) WITH (vacuum_truncate = false);
INSERT INTO ${details} SELECT service, node, member FROM ${members};${copyGrants(members, details)}
ALTER TABLE ${members} DROP COLUMN member;
ALTER TABLE ${schema}.wow_leases ALTER COLUMN expires_at DROP NOT NULL;`
}

/** Running nodes queue behind this lock. If a `pg_dump` is in the way, the migration fails before their leases run out. */
function lockBriefly(tables: readonly string[]): string {
  return `
DECLARE _lock_timeout text := pg_catalog.current_setting('lock_timeout');
BEGIN
  SET LOCAL lock_timeout = '500ms';
  LOCK TABLE ${tables.join(', ')};
  PERFORM pg_catalog.set_config('lock_timeout', _lock_timeout, true);
END;`
}

/** Running nodes use the new table at their next renewal, and may have another role than the one that migrates. */
function copyGrants(from: string, to: string): string {
  return `
DECLARE _grant record;
BEGIN
  FOR _grant IN
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END AS role
    FROM pg_catalog.pg_class, pg_catalog.aclexplode(coalesce(relacl, pg_catalog.acldefault('r', relowner)))
    WHERE oid = ${literal(from)}::regclass
  LOOP
    EXECUTE pg_catalog.format('GRANT %s ON %s TO %s', _grant.privilege_type, ${literal(to)}, _grant.role);
  END LOOP;
END;`
}
