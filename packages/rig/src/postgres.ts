import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { freePort, LOOPBACK } from './loopback.ts'
import { NO_POSTGRES, postgresFolder } from './programs.ts'
import { Sandbox } from './sandbox.ts'
import { startServing } from './serving.ts'

const SHUTDOWN_SIGNALS = { smart: 'SIGTERM', fast: 'SIGINT', immediate: 'SIGQUIT' } as const

/** As in `pg_ctl`: `smart` waits for clients, `fast` cuts them off, and `immediate` is a crash. */
export type ShutdownMode = keyof typeof SHUTDOWN_SIGNALS

export interface Database {
  readonly url: string
  /** Ends and deletes whatever was started for it. */
  stop(): Promise<void>
}

export interface PostgresServer extends Database {
  readonly port: number
  /** Keeps the data. The default mode is `fast`. */
  shutDown(mode?: ShutdownMode): Promise<void>
  /** After `shutDown`, on the same port. Resolves when it answers queries. */
  start(): Promise<void>
  restart(): Promise<void>
}

/** A throwaway server on loopback, with PostgreSQL's default durability. The URL is a superuser's. */
export async function startPostgres(): Promise<PostgresServer> {
  const folder = postgresFolder()
  if (folder === undefined) throw new Error(NO_POSTGRES)
  const sandbox = new Sandbox()
  const password = randomUUID()
  const quitSignal = SHUTDOWN_SIGNALS.immediate
  try {
    await sandbox.runToEnd({
      path: join(folder, 'initdb'),
      // --no-sync concerns only the files that initdb writes.
      args: '-D data -U postgres -E UTF8 --locale=C --auth=scram-sha-256 --pwfile=password --no-sync'.split(' '),
      files: { password },
      quitSignal,
    })
    const port = await freePort()
    const url = `postgres://postgres:${password}@${LOOPBACK}:${port}/postgres`
    const args = ['-D', 'data', '-h', LOOPBACK, '-p', String(port), '-c', 'unix_socket_directories=']
    const server: PostgresServer = {
      url,
      port,
      stop: () => sandbox.discard(),
      shutDown: (mode = 'fast') => sandbox.end(SHUTDOWN_SIGNALS[mode]),
      async start() {
        if (!sandbox.running) await startServing(sandbox, { path: join(folder, 'postgres'), args, quitSignal }, url)
      },
      async restart() {
        await server.shutDown()
        await server.start()
      },
    }
    await server.start()
    return server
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
