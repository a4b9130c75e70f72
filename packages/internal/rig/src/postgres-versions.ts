// The oldest and newest supported PostgreSQL versions come from pinned npm packages, since Debian has only one.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { absent, type Availability } from './programs.ts'

const PINNED_MAJORS = [13, 18]

export interface PostgresVersion extends Availability {
  readonly major: number
  /** For `startPostgres`. */
  readonly folder: string
}

/** The versions to test besides the system's. Throws instead of giving a `skip` when WOW_REQUIRE_POSTGRES is set. */
export function postgresVersions(): PostgresVersion[] {
  return PINNED_MAJORS.map((major) => {
    const name = `postgres-${major}-${process.platform}-${process.arch}`
    const folder = join(import.meta.dirname, '..', 'node_modules', name, 'native', 'bin')
    const reason = `PostgreSQL ${major} was not found. \`pnpm install\` provides it on Linux, for arm64 and x64`
    return { major, folder, ...(existsSync(folder) ? {} : absent(reason)) }
  })
}
