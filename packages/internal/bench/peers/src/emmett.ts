// Emmett reads the account's stream, decides, and appends at the version that it read. It does not deduplicate.
import { CommandHandler, isExpectedVersionConflictError, type Event } from '@event-driven-io/emmett'
import { getPostgreSQLEventStore } from '@event-driven-io/emmett-postgresql'
import pg from 'pg'
import type { Participant } from '../../src/harness/participant.ts'
import { Deposits } from '../../src/durable/deposits.ts'
import { depositSchema, type Deposit, type DurableConfig } from '../../src/durable/work.ts'

type Deposited = Event<'deposited', Deposit['body'], { requestId: string }>

const account = {
  initialState: () => ({ balance: 0 }),
  evolve: ({ balance }: { balance: number }, { data }: Deposited) => ({ balance: balance + data.amount }),
}

const handle = CommandHandler<{ balance: number }, Deposited>({
  ...account,
  // Its default backoff, but capped and with more than three retries, so that no deposit fails under load.
  retry: {
    retries: 50,
    minTimeout: 100,
    maxTimeout: 1000,
    factor: 1.5,
    shouldRetryError: isExpectedVersionConflictError,
  },
})

export async function start(config: DurableConfig): Promise<Participant> {
  const pool = new pg.Pool({ connectionString: config.database })
  const store = getPostgreSQLEventStore(config.database, {
    connectionOptions: { pool },
    schema: { autoMigration: 'None' },
  })
  if (config.index === 0) await store.schema.migrate()
  const deposits = new Deposits(config)

  return {
    async operation() {
      const { id, requestId, body } = deposits.next()
      const data = depositSchema.parse(body)
      await handle(store, id, () => ({
        type: 'deposited',
        data,
        metadata: { requestId },
      }))
    },
    effects: async () =>
      config.index === 0 ? (await pool.query('SELECT count(*)::int FROM emt_messages')).rows[0].count : 0,
    tally: () =>
      deposits.tally(
        async (id) => (await store.aggregateStream<{ balance: number }, Deposited>(id, account)).state.balance,
      ),
    stop: () => store.close().then(() => pool.end()),
  }
}
