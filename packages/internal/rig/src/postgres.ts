import { randomUUID } from 'node:crypto'
import { freePort } from './loopback.ts'
import { postgresProgram, serveData, type Database, type PostgresServer } from './postgres-server.ts'
import { Sandbox } from './sandbox.ts'

interface PostgresOptions {
  /** Where `initdb` and `postgres` are. Default: those installed on the system. */
  readonly folder?: string | undefined
}

/** A throwaway server on loopback, with PostgreSQL's default durability. The URL is a superuser's. */
export async function startPostgres({ folder }: PostgresOptions = {}): Promise<PostgresServer> {
  const initdb = postgresProgram('initdb', folder)
  const sandbox = new Sandbox()
  const password = randomUUID()
  try {
    await sandbox.runToEnd({
      ...initdb,
      // --no-sync concerns only the files that initdb writes.
      args: '-D data -U postgres -E UTF8 --locale=C --auth=scram-sha-256 --pwfile=password --no-sync'.split(' '),
      files: { password },
    })
    return await serveData(sandbox, { port: await freePort(), password, folder })
  } catch (error) {
    await sandbox.discard()
    throw error
  }
}

/** The database at DATABASE_URL, which `stop` leaves alone, or else a throwaway server. */
export async function testDatabase(): Promise<Database> {
  const url = process.env.DATABASE_URL
  return url ? { url, stop: async () => {} } : startPostgres()
}
