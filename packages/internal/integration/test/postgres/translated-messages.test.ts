import { postgresAvailability, startPostgres } from '@wow/rig'
import type pg from 'pg'
import { expect, test } from 'vitest'
import { changeUrl, forSuite, hold, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { startGermanProxy } from './testing/german-proxy.ts'
import { append, stream } from './testing/requests.ts'
import { startSubscriber } from './testing/subscribers.ts'

suite('a PostgreSQL server whose messages are in German', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const germanUrl = async () => changeUrl(server().url, { port: String(await startGermanProxy(server().port)) })

  test('an append that the server rolled back is surely not made', async () => {
    const schema = uniqueName()
    const { log } = await openStore(newPool(await germanUrl()), { schema, queryTimeoutMs: 3000 })
    await log.append([append(stream('alice'), 1)])
    await hold(server().url, `SELECT FROM ${schema}.wow_log_partitions FOR UPDATE`)
    await expect(log.append([append(stream('alice'), 2)])).rejects.toMatchObject({
      unchanged: true,
      cause: { severity: 'FEHLER', code: '55P03' },
    })
  })

  test('an event whose writes are refused at the commit is set aside, and the others are handled', async () => {
    const [schema, table] = [uniqueName(), uniqueName()]
    await sql(
      server().url,
      `CREATE TABLE ${table} (id text UNIQUE INITIALLY DEFERRED); INSERT INTO ${table} VALUES ('bad')`,
    )
    const { control, deposit, depositAndWait } = await startSubscriber(await germanUrl(), schema, {
      handle: (events, { transaction }) =>
        transaction((client: pg.PoolClient) =>
          client.query(`INSERT INTO ${table} SELECT unnest($1::text[])`, [events.map(({ id }) => id)]),
        ),
    })
    await deposit('bad')
    await expect.poll(() => control.status()).toMatchObject({ lag: 1, retryingCount: 1 })
    expect(await depositAndWait('good')).toMatchObject({ handled: true })
  })
})
