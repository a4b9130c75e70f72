import type { Format } from '../file/format.ts'

export const leaseFormat: Format = {
  name: 'lease',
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
  ],
}
