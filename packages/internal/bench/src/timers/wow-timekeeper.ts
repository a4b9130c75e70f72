import pg from 'pg'
import type { Timekeeper } from './rounds.ts'
import { TimerNode } from './timer-node.ts'

export interface WowConfig {
  /** A PostgreSQL URL, or for SQLite a path. */
  readonly database: string
  /** Each timer has an account of its own, and the node that set it is replaced before it is due. Default: false. */
  readonly uncached?: boolean | undefined
}

export async function openWowTimekeeper({ database, uncached }: WowConfig): Promise<Timekeeper & { wow: TimerNode }> {
  const wow = new TimerNode(database)
  await wow.start()
  return {
    wow,
    async schedule(deposits, firings) {
      wow.firings = firings
      await wow.setTimers(deposits)
      await vacuum(database)
      if (uncached) await wow.stop().then(() => wow.start())
    },
    isEmpty: async () => (await wow.countPending()) === 0,
    read: wow.read,
    close: () => wow.stop(),
  }
}

/** As is done for the queues. It does nothing for SQLite. */
export async function vacuum(database: string): Promise<void> {
  if (!database.startsWith('postgres:')) return
  const pool = new pg.Pool({ connectionString: database })
  await pool.query('VACUUM ANALYZE').finally(() => pool.end())
}
