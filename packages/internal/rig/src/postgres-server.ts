import { isIPv6 } from 'node:net'
import { join } from 'node:path'
import { LOOPBACK } from './loopback.ts'
import { NO_POSTGRES, postgresFolder } from './programs.ts'
import type { Sandbox } from './sandbox.ts'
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

/** Throws if PostgreSQL is not installed. */
export function postgresProgram(name: string, folder = postgresFolder()): { path: string; quitSignal: NodeJS.Signals } {
  if (folder === undefined) throw new Error(NO_POSTGRES)
  return { path: join(folder, name), quitSignal: SHUTDOWN_SIGNALS.immediate }
}

/** For test suites that start many servers: see the README. */
export function isQuick(): boolean {
  return Boolean(process.env.WOW_QUICK_POSTGRES)
}

interface ServeOptions {
  readonly address?: string
  readonly port: number
  readonly password: string
  readonly folder?: string | undefined
  readonly files?: Record<string, string>
}

/** Starts a server on the sandbox's folder `data`. `files` are written before the first start only. */
export async function serveData(
  sandbox: Sandbox,
  { address = LOOPBACK, port, password, folder, files = {} }: ServeOptions,
): Promise<PostgresServer> {
  const url = `postgres://postgres:${password}@${isIPv6(address) ? `[${address}]` : address}:${port}/postgres`
  const args = ['-D', 'data', '-h', address, '-p', String(port), '-c', 'unix_socket_directories=']
  if (isQuick()) args.push('-c', 'fsync=off')
  const program = { ...postgresProgram('postgres', folder), args }
  const server: PostgresServer = {
    url,
    port,
    stop: () => sandbox.discard(),
    shutDown: (mode = 'fast') => sandbox.end(SHUTDOWN_SIGNALS[mode]),
    async start() {
      if (!sandbox.running) await startServing(sandbox, program, url)
    },
    async restart() {
      await server.shutDown()
      await server.start()
    },
  }
  await startServing(sandbox, { ...program, files }, url)
  return server
}
