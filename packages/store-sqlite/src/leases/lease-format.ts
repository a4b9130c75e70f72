import type { Format } from '../file/format.ts'

export const leaseFormat: Format = {
  name: 'lease',
  firstVersion: 1,
  migrations: [
    `CREATE TABLE wow_lease_services (
      service TEXT PRIMARY KEY,
      partitions INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE wow_lease_members (
      service TEXT NOT NULL,
      node TEXT NOT NULL,
      expires_at INTEGER NOT NULL, -- milliseconds since 1970
      address TEXT NOT NULL,
      leaving INTEGER NOT NULL,
      contexts TEXT NOT NULL, -- JSON
      metadata TEXT NOT NULL, -- JSON
      PRIMARY KEY (service, node)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE wow_leases (
      service TEXT NOT NULL,
      context TEXT NOT NULL,
      partition INTEGER NOT NULL,
      epoch INTEGER NOT NULL,
      node TEXT, -- null once released: the row stays, for its epoch
      expires_at INTEGER NOT NULL,
      PRIMARY KEY (service, context, partition)
    ) STRICT, WITHOUT ROWID`,

    // SQLite cannot drop a NOT NULL, so the tables are recreated.
    `CREATE TABLE wow_lease_old_members AS SELECT * FROM wow_lease_members;
    CREATE TABLE wow_lease_old_leases AS SELECT * FROM wow_leases;
    DROP TABLE wow_lease_members;
    DROP TABLE wow_leases;

    CREATE TABLE wow_lease_members (
      service TEXT NOT NULL,
      node TEXT NOT NULL,
      expires_at INTEGER NOT NULL, -- milliseconds since 1970
      PRIMARY KEY (service, node)
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE wow_lease_member_details (
      service TEXT NOT NULL,
      node TEXT NOT NULL,
      address TEXT NOT NULL,
      leaving INTEGER NOT NULL,
      contexts TEXT NOT NULL, -- JSON
      metadata TEXT NOT NULL, -- JSON
      PRIMARY KEY (service, node),
      FOREIGN KEY (service, node) REFERENCES wow_lease_members ON DELETE CASCADE
    ) STRICT;

    CREATE TABLE wow_leases (
      service TEXT NOT NULL,
      context TEXT NOT NULL,
      partition INTEGER NOT NULL,
      epoch INTEGER NOT NULL,
      node TEXT, -- null once released: the row stays, for its epoch
      expires_at INTEGER, -- null while it expires with its holder's member row
      PRIMARY KEY (service, context, partition)
    ) STRICT, WITHOUT ROWID;

    INSERT INTO wow_lease_members SELECT service, node, expires_at FROM wow_lease_old_members;
    INSERT INTO wow_lease_member_details
    SELECT service, node, address, leaving, contexts, metadata FROM wow_lease_old_members;
    INSERT INTO wow_leases SELECT * FROM wow_lease_old_leases;
    DROP TABLE wow_lease_old_members;
    DROP TABLE wow_lease_old_leases`,
  ],
}
