import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { freePort, LOOPBACK } from './loopback.ts'
import { postgresProgram, serveData, type PostgresServer } from './postgres-server.ts'
import { startProxy } from './proxy.ts'
import { Sandbox } from './sandbox.ts'

const WAIT_LIMIT_MS = 60_000
const POLL_MS = 10

export interface ReplicaOptions {
  /** Makes it the primary's only synchronous standby, also after it has stopped. Default: false. */
  readonly synchronous?: boolean
}

export interface Replica extends PostgresServer {
  /** Resolves when it has replayed all that the primary had committed at the call. */
  catchUp(): Promise<void>
  /** Holds back the replication stream, in both directions. */
  pause(): void
  resume(): void
  /** Makes it a primary, without what a pause has held back. The old primary is left as it is. */
  promote(): Promise<void>
}

/** A throwaway streaming replica of a server from `startPostgres`. It has caught up when this resolves. */
export async function startReplica(primary: PostgresServer, options: ReplicaOptions = {}): Promise<Replica> {
  const baseBackup = postgresProgram('pg_basebackup')
  const { password } = new URL(primary.url)
  const link = await startProxy(primary.port)
  const sandbox = new Sandbox()
  const stop = async (): Promise<void> => void (await Promise.all([sandbox.discard(), link.stop()]))
  try {
    const source = `host=${LOOPBACK} port=${primary.port} user=postgres passfile=passwords`
    await sandbox.runToEnd({
      ...baseBackup,
      args: ['-D', 'data', '-d', source, '--checkpoint=fast', '--no-sync', '--no-password'],
      files: { passwords: `*:*:*:*:${password}` },
    })
    const port = await freePort()
    const name = `replica_${port}`
    const stream = `host=${LOOPBACK} port=${link.port} user=postgres password=${password} application_name=${name}`
    const files = {
      'data/standby.signal': '',
      // A promotion can take as long as the wait between two tries to reach the primary.
      'data/postgresql.auto.conf': `primary_conninfo = '${stream}'\nwal_retrieve_retry_interval = 50\n`,
    }
    const server = await serveData(sandbox, { port, password, files })
    const replica: Replica = {
      ...server,
      stop,
      async catchUp() {
        const position = await ask(primary, 'SELECT pg_current_wal_flush_lsn()')
        await until(server, `SELECT pg_last_wal_replay_lsn() >= '${position}'`)
      },
      pause: link.blackHole,
      resume: link.heal,
      async promote() {
        link.refuse()
        await ask(server, 'SELECT pg_promote(wait => false)')
        await until(server, 'SELECT NOT pg_is_in_recovery()')
      },
    }
    if (options.synchronous) {
      await ask(primary, `ALTER SYSTEM SET synchronous_standby_names = '${name}'`)
      await ask(primary, 'SELECT pg_reload_conf()')
    }
    const state = `state = 'streaming' AND sync_state = '${options.synchronous ? 'sync' : 'async'}'`
    await until(primary, `SELECT ${state} FROM pg_stat_replication WHERE application_name = '${name}'`)
    await replica.catchUp()
    return replica
  } catch (error) {
    await stop()
    throw error
  }
}

/** The first value of the answer. */
async function ask({ url }: PostgresServer, text: string): Promise<unknown> {
  const client = new pg.Client(url).on('error', () => {})
  await client.connect()
  const { rows } = await client.query({ text, rowMode: 'array' }).finally(() => client.end())
  return rows[0]?.[0]
}

async function until(server: PostgresServer, condition: string): Promise<void> {
  const deadline = performance.now() + WAIT_LIMIT_MS
  while ((await ask(server, condition)) !== true) {
    if (performance.now() > deadline) throw new Error(`Still not true after ${WAIT_LIMIT_MS / 1000} s: ${condition}`)
    await sleep(POLL_MS)
  }
}
