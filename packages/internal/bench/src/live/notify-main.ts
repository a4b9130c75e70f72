// The entry point of a process that does it by hand: the one statement with a NOTIFY in it, or a LISTEN.
import { on } from 'node:events'
import pg from 'pg'
import { TABLES } from '../durable/one-statement.ts'
import { check } from '../durable/work.ts'
import { drive } from '../harness/drive.ts'
import { answerCalls } from '../harness/remote.ts'
import { NOTE } from '../subscriptions/backlog.ts'
import type { WritingCalls } from './commits.ts'
import { now, type Commit } from './timeline.ts'
import { Watchers, type WatchingCalls } from './watchers.ts'

const DEPOSIT_AND_NOTIFY = `
  WITH account AS (
    INSERT INTO accounts VALUES ($1, 1, 1)
    ON CONFLICT (id) DO UPDATE SET balance = accounts.balance + 1, version = accounts.version + 1 RETURNING *
  ), command AS (INSERT INTO commands SELECT $1, version, $2, $3 FROM account)
  SELECT version, pg_notify('accounts', row_to_json(account)::text) FROM account`

export interface NotifyCalls extends WritingCalls, WatchingCalls {
  start(database: string): Promise<void>
  listen(id: string): Promise<void>
  stop(): Promise<void>
}

const watchers = new Watchers()
const commits: Commit[] = []
let pool: pg.Pool
let listener: pg.PoolClient | undefined
let deposits = 0

answerCalls<NotifyCalls>({
  async start(database) {
    pool = new pg.Pool({ connectionString: database })
    await pool.query(TABLES)
  },
  deposit: ({ ids, load }) => drive(() => deposit(ids[deposits++ % ids.length]!), load),
  takeCommits: () => commits.splice(0),
  async listen(id) {
    listener = await pool.connect()
    watchers.add(id, on(listener, 'notification'), ([{ payload }], previous) => {
      const account = JSON.parse(payload)
      check(account.id === id && account.version === previous + 1 && account.balance === account.version, account)
      return account.version
    })
    await listener.query('LISTEN accounts')
  },
  catchUp: watchers.catchUp,
  async stop() {
    listener?.release()
    await pool.end()
  },
})

async function deposit(id: string): Promise<void> {
  const values = [id, `request-${deposits}`, JSON.stringify({ amount: 1, note: NOTE })]
  const startedAt = now()
  const { version } = (await pool.query({ name: 'deposit', text: DEPOSIT_AND_NOTIFY, values })).rows[0]
  commits.push({ id, first: version, last: version, startedAt, at: now() })
}
