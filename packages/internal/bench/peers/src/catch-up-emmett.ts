// Emmett's consumer polls the log, and a reactor gets each message and stores its checkpoint.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Event } from '@event-driven-io/emmett'
import { getPostgreSQLEventStore } from '@event-driven-io/emmett-postgresql'
import pg from 'pg'
import { ACCOUNTS, AMOUNTS, checkTotals, EVENTS, NOTE, type CatchUp } from '../../src/subscriptions/backlog.ts'
import { Totals } from '../../src/subscriptions/totals.ts'

type Deposited = Event<'deposited', { amount: number; note: string }>

/** The whole log would take minutes. */
const TIMED_MS = 6000
/** It pauses after every batch, even a full one. */
const TUNED_PULLING = { batchSize: 1000, pullingFrequencyInMs: 0 }
/** Its schema has no index for the order in which it reads. */
const TUNED_INDEX = 'CREATE INDEX ON emt_messages (transaction_id, global_position)'

const FILL = `
  INSERT INTO emt_messages (stream_id, stream_position, transaction_id, message_schema_version, message_id, message_type,
    message_data, message_metadata)
  SELECT 'account-' || number % ${ACCOUNTS}, 1 + number / ${ACCOUNTS}, pg_current_xact_id(), '1', gen_random_uuid(), 'deposited',
    jsonb_build_object('amount', 1 + number % ${AMOUNTS}, 'note', $1::text), jsonb_build_object('requestId', 'request-' || number)
  FROM generate_series(0, ${EVENTS - 1}) AS number`

const [task, url] = process.argv.slice(2)
const pool = new pg.Pool({ connectionString: url })
const store = getPostgreSQLEventStore(url!, { connectionOptions: { pool }, schema: { autoMigration: 'None' } })

/** Timed from its first event to its last, which leaves out its start and its first read. */
async function catchUp(isTuned: boolean): Promise<CatchUp> {
  if (isTuned) await pool.query(TUNED_INDEX)
  const totals = new Totals()
  const started = Promise.withResolvers<number>()
  let lastAt = 0
  const consumer = store.consumer<Deposited>(isTuned ? { pulling: TUNED_PULLING } : {})
  consumer.reactor<Deposited>({
    processorId: `totals-${task}`,
    eachMessage({ data, metadata }) {
      lastAt = performance.now()
      if (totals.events === 0) started.resolve(lastAt)
      totals.add(metadata.streamName, data.amount)
    },
  })
  await Promise.all([consumer.start(), started.promise.then(() => sleep(TIMED_MS)).then(consumer.stop)])
  checkTotals(totals, totals.events)
  return { events: totals.events, elapsedMs: lastAt - (await started.promise) }
}

if (task === 'fill') await store.schema.migrate().then(() => pool.query(FILL, [NOTE]))
else console.log(JSON.stringify(await catchUp(task === 'tuned')))
await store.close().then(() => pool.end())
