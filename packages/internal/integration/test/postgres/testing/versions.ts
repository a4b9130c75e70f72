import { postgresAvailability, postgresVersions, startPostgres, type PostgresServer } from '@wow/rig'
import { forSuite, suite } from './database.ts'

type Define = (server: () => PostgresServer) => void

/** A suite for the oldest supported version, and one for the newest. */
export function onPinnedVersions(name: string, define: Define): void {
  for (const version of postgresVersions()) {
    suite(`${name} on PostgreSQL ${version.major}`, version, () => define(forSuite(() => startPostgres(version))))
  }
}

/** Also one for the system's version. */
export function onEachVersion(name: string, define: Define): void {
  suite(`${name} on the system's PostgreSQL`, postgresAvailability(), () => define(forSuite(startPostgres)))
  onPinnedVersions(name, define)
}
