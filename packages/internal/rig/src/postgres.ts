import { copyData, initData } from './data-folder.ts'
import type { Host } from './hosts/host.ts'
import { freePort } from './loopback.ts'
import { isQuick, serveData, type Database, type PostgresServer } from './postgres-server.ts'
import { Sandbox } from './sandbox.ts'

interface PostgresOptions {
  /** Where `initdb` and `postgres` are. Default: those installed on the system. */
  readonly folder?: string | undefined
  /** Runs the server there, for every client on that host's network. Default: on loopback. */
  readonly host?: Host
}

/** A throwaway server with PostgreSQL's default durability. The URL is a superuser's. */
export async function startPostgres({ folder, host }: PostgresOptions = {}): Promise<PostgresServer> {
  const sandbox = new Sandbox(host?.launcher)
  try {
    const password = await (isQuick() ? copyData : initData)(sandbox, folder)
    const onHost = host && {
      address: host.address,
      files: { 'data/pg_hba.conf': 'host all all samenet scram-sha-256\n' },
    }
    return await serveData(sandbox, { port: await freePort(), password, folder, ...onHost })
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
