// Where PostgreSQL's and PgBouncer's programs are, and what to say where they are not.
import { spawnSync } from 'node:child_process'
import { existsSync, globSync } from 'node:fs'
import { delimiter, join } from 'node:path'

export interface Availability {
  /** Why tests must be skipped. Absent when they can run. */
  readonly skip?: string
}

export const NO_POSTGRES =
  "PostgreSQL's server programs (initdb and postgres) were not found. Install them with " +
  '`apt-get install postgresql` or `brew install postgresql`, or put their folder on PATH'
export const NO_PGBOUNCER =
  'PgBouncer was not found. Install it with `apt-get install pgbouncer` or `brew install pgbouncer`'

export function postgresFolder(): string | undefined {
  const configured = spawnSync('pg_config', ['--bindir'], { encoding: 'utf8' }).stdout?.trim()
  const debian = globSync('/usr/lib/postgresql/*/bin').sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
  return folderWith(['initdb', 'postgres'], [configured, ...debian, ...searchPath()])
}

export function pgBouncerFolder(): string | undefined {
  return folderWith(['pgbouncer'], [...searchPath(), '/usr/sbin'])
}

/** Throws instead of giving a reason when WOW_REQUIRE_POSTGRES is set. */
export function postgresAvailability(): Availability {
  return postgresFolder() === undefined ? absent(NO_POSTGRES) : {}
}

/** PgBouncer is of use only with PostgreSQL, so this asks for both. */
export function pgBouncerAvailability(): Availability {
  return pgBouncerFolder() === undefined ? absent(NO_PGBOUNCER) : postgresAvailability()
}

export function absent(reason: string): Availability {
  if (process.env.WOW_REQUIRE_POSTGRES) throw new Error(`WOW_REQUIRE_POSTGRES is set, but: ${reason}`)
  return { skip: reason }
}

function searchPath(): string[] {
  return process.env.PATH?.split(delimiter) ?? []
}

function folderWith(programs: string[], folders: (string | undefined)[]): string | undefined {
  return folders.find((folder) => folder && programs.every((program) => existsSync(join(folder, program))))
}
