import { httpChannel } from '@wow/channel-http'
import { createClient, createNode, defineSubscription } from '@wow/kernel'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { testAccount } from '../kernel/testing/account.ts'
import { collect } from '../kernel/testing/bank.ts'
import { changeUrl, forSuite, newPool, PATIENT, SILENT, sql, suite, uniqueName } from './testing/database.ts'
import { PERSISTENT, renewal, SERVICE } from './testing/requests.ts'
import { startSubscriber } from './testing/subscribers.ts'

const { aggregate } = testAccount()
const model = defineSubscription({ name: 'model', aggregate, from: 'start', handle() {}, reset() {} })

suite('a client on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const run = (text: string) => sql(server().url, text)

  test('a pool that is ended before its node is named as the cause, and the node is not ready', async () => {
    const pool = new pg.Pool({ connectionString: server().url })
    const store = postgresStore(pool, { schema: uniqueName() })
    const node = await createNode({
      service: SERVICE,
      aggregates: [aggregate],
      store,
      channel: httpChannel(),
      logger: SILENT,
    })
    onTestFinished(() => node.stop())
    await pool.end()
    await expect
      .poll(() => node.status())
      .toMatchObject({ ready: false, problems: expect.arrayContaining([expect.stringContaining('before pool.end()')]) })
  })

  async function connect(store: ReturnType<typeof postgresStore>) {
    const client = await createClient({
      service: SERVICE,
      aggregates: [aggregate],
      subscriptions: [model],
      store,
      channel: httpChannel(),
      logger: SILENT,
    })
    onTestFinished(() => client.stop())
    return client
  }

  /** A running node, and the address of a role that may only read its tables. */
  async function setUp() {
    const [schema, username] = [uniqueName(), uniqueName()]
    await startSubscriber(server().url, schema, { handle() {} })
    await run(`CREATE USER ${username} PASSWORD 'secret'; GRANT USAGE ON SCHEMA ${schema} TO ${username};
      GRANT SELECT ON ALL TABLES IN SCHEMA ${schema} TO ${username};
      ALTER USER ${username} SET default_transaction_read_only = on`)
    return { schema, username, readerUrl: changeUrl(server().url, { username, password: 'secret' }) }
  }

  test.for([false, true])(
    'sends, reads, waits, looks up and erases, and leaves no connection (readOnly: %s)',
    async (readOnly) => {
      const { schema, readerUrl } = await setUp()
      const pool = new pg.Pool({
        connectionString: readOnly ? readerUrl : server().url,
        application_name: schema,
        idleTimeoutMillis: 0,
      })
      const client = await connect(postgresStore(pool, { ...PATIENT, schema, readOnly }))
      const [alice, bob] = [client.ref(aggregate, 'alice'), client.ref(aggregate, 'bob')]
      const waiting = { ...PERSISTENT, waitFor: [model] }
      expect(await alice.send('deposit', { amount: 5 }, { ...waiting, requestId: 'first' })).toMatchObject({
        value: 5,
        handled: true,
      })
      expect(await alice.send('withdraw', { amount: 9 }, PERSISTENT)).toMatchObject({ status: 'rejected' })
      await alice.send('deposit', { amount: 1 }, PERSISTENT)
      expect([await alice.read(), await alice.read({ version: 1 })]).toMatchObject([
        { state: { balance: 6 } },
        { state: { balance: 5 } },
      ])
      expect([await alice.outcome('first'), await alice.outcome('other')]).toMatchObject([
        { value: 5 },
        { status: 'not-found' },
      ])
      expect((await collect(alice.history())).map(({ code }) => code)).toEqual(['OK', 'insufficient-funds', 'OK'])
      expect(await bob.erase(waiting)).toMatchObject({ status: 'committed', handled: true })
      expect(await collect(client.ids(aggregate))).toEqual(['alice', 'bob'])
      await expect.poll(() => client.subscription(model).status()).toMatchObject({ lag: 0 })
      expect(await run(`SELECT node FROM ${schema}.wow_lease_members`)).toHaveLength(1)

      const connections = async () =>
        (await run(`SELECT FROM pg_stat_activity WHERE application_name = '${schema}'`)).length
      await expect.poll(async () => (await connections()) - pool.totalCount).toBe(1)
      await client.stop()
      expect(pool.idleCount).toBe(pool.totalCount)
      await pool.end()
      await expect.poll(connections).toBe(0)
    },
  )

  test('with a role that may only read, it is told to set readOnly, and then why it cannot write', async () => {
    const { schema, username, readerUrl } = await setUp()
    await run(`ALTER USER ${username} RESET ALL`)
    const store = (readOnly: boolean) => postgresStore(newPool(readerUrl), { ...PATIENT, schema, readOnly })
    await expect(connect(store(false))).rejects.toThrow('can set readOnly: true')
    const reader = store(true)
    const control = (await connect(reader)).subscription(model)
    for (const write of [() => control.resume(), () => control.rebuild(), () => reader.leases.renew(renewal('a'))])
      await expect(write()).rejects.toThrow('the store has readOnly: true')
    await run(`REVOKE SELECT ON ${schema}.wow_log FROM ${username}`)
    await expect(connect(store(true))).rejects.toThrow(/SELECT on wow_log$/)
  })
})
