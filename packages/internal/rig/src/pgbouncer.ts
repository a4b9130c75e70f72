import { join } from 'node:path'
import pg from 'pg'
import { freePort, LOOPBACK } from './loopback.ts'
import type { Database } from './postgres-server.ts'
import { NO_PGBOUNCER, pgBouncerFolder } from './programs.ts'
import { Sandbox } from './sandbox.ts'
import { startServing } from './serving.ts'

/** A throwaway PgBouncer in transaction mode, in front of the server at `serverUrl` and with the same credentials. */
export async function startPgBouncer(serverUrl: string): Promise<Database> {
  const folder = pgBouncerFolder()
  if (folder === undefined) throw new Error(NO_PGBOUNCER)
  // The client is never connected: it only reads the URL.
  const { host, port: serverPort, user = '', password, database = '' } = new pg.Client(serverUrl)
  const port = await freePort()
  const [name, secret, path] = [user, password ?? '', database].map(encodeURIComponent)
  const url = `postgres://${name}:${secret}@${LOOPBACK}:${port}/${path}`
  const files = {
    users: `${quoted(user)} ${quoted(password ?? '')}\n`,
    'pgbouncer.ini': [
      '[databases]',
      `* = host=${host} port=${serverPort}`,
      '[pgbouncer]',
      `listen_addr = ${LOOPBACK}`,
      `listen_port = ${port}`,
      'unix_socket_dir =',
      `auth_type = ${password ? 'scram-sha-256' : 'trust'}`,
      'auth_file = users',
      'pool_mode = transaction',
      'max_client_conn = 500',
      '',
    ].join('\n'),
  }
  const sandbox = new Sandbox()
  try {
    const program = { path: join(folder, 'pgbouncer'), args: ['pgbouncer.ini'], files, quitSignal: 'SIGKILL' } as const
    await startServing(sandbox, program, url)
    return { url, stop: () => sandbox.discard() }
  } catch (error) {
    await sandbox.discard()
    throw error
  }
}

function quoted(text: string): string {
  return `"${text.replaceAll('"', '""')}"`
}
