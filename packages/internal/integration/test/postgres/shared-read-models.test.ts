import { defineAggregate, defineSubscription, type Subscription } from '@wow/kernel'
import { postgresAvailability, startPostgres, startProxy, startReplica } from '@wow/rig'
import { postgresStore, type PostgresConnection } from '@wow/store-postgres'
import pg from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { changeUrl, forSuite, newPool, PATIENT, sql, suite, uniqueName } from './testing/database.ts'
import { startNode } from './testing/nodes.ts'
import { PERSISTENT, range } from './testing/requests.ts'

const user = defineAggregate({
  context: 'club',
  name: 'user',
  initialState: () => null,
  commands: { choose: z.string() },
  events: { chosen: z.string() },
  evolve: (state) => state,
  decide: { choose: (_state, data) => [{ type: 'chosen', data }] },
})

const SETTLED = { lag: 0, parkedCount: 0, retryingCount: 0, error: null }

suite('read models that aggregates share, on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const run = (text: string) => sql(server().url, text)

  async function startThree(schema: string, subscriptions: Subscription[]) {
    const stores = range(3).map(() => postgresStore(newPool(server().url), { schema, ...PATIENT }))
    const nodes = await Promise.all(stores.map((store) => startNode({ aggregates: [user], subscriptions, store })))
    await expect.poll(() => nodes.map((node) => node.status().held.club?.length).sort()).toEqual([2, 3, 3])
    return { nodes, stores }
  }

  async function newTable(columns: string) {
    const schema = uniqueName()
    await run(`CREATE SCHEMA ${schema}; CREATE TABLE ${schema}.model (${columns})`)
    return { schema, table: `${schema}.model` }
  }

  test('a unique handle that one user gives up and another takes is the same after a rebuild', async () => {
    const { schema, table } = await newTable('id text PRIMARY KEY, handle text UNIQUE')
    const handles = defineSubscription({
      name: 'handles',
      aggregate: user,
      from: 'start',
      maxAttempts: 1,
      handle: (events, { transaction }) =>
        transaction(async (client: PostgresConnection) => {
          const upsert = `INSERT INTO ${table} VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET handle = $2`
          for (const { id, data } of events) await client.query(upsert, [id, data])
        }),
      reset: (client: PostgresConnection) => client.query(`TRUNCATE ${table}`),
    })
    const { nodes } = await startThree(schema, [handles])
    await Promise.all(
      range(20).map(async (n) => {
        await nodes[0]!.ref(user, `a${n}`).send('choose', `wanted${n}`, PERSISTENT)
        await nodes[1]!.ref(user, `a${n}`).send('choose', `other${n}`, PERSISTENT)
        await nodes[2]!.ref(user, `b${n}`).send('choose', `wanted${n}`, PERSISTENT)
      }),
    )
    const control = nodes[0]!.subscription(handles)
    const expectWhole = async () => {
      await expect.poll(() => control.status()).toMatchObject(SETTLED)
      const expected = range(20).flatMap((n) => [`a${n} other${n}`, `b${n} wanted${n}`])
      expect(new Set(await run(`SELECT id || ' ' || handle FROM ${table}`))).toEqual(new Set(expected))
    }
    await expectWhole()
    await run(`UPDATE ${table} SET handle = 'spoilt ' || id`)
    await control.rebuild()
    await expectWhole()
  })

  test.for([true, false])('a tally on five rows keeps up with three nodes (ordered: %s)', async (ordered) => {
    const { schema, table } = await newTable('choice text PRIMARY KEY, votes integer')
    let deadlocks = 0
    const tally = defineSubscription({
      name: 'tally',
      aggregate: user,
      from: 'start',
      ordered,
      // So a single counted attempt would park its aggregate.
      maxAttempts: 1,
      handle: (events, { transaction }) =>
        transaction(async (client: PostgresConnection) => {
          const add = `INSERT INTO ${table} VALUES ($1, 1) ON CONFLICT (choice) DO UPDATE SET votes = model.votes + 1`
          try {
            for (const { data } of events) await client.query(add, [data])
          } catch (error) {
            if ((error as pg.DatabaseError).code === '40P01') deadlocks++
            throw error
          }
        }),
    })
    const { nodes, stores } = await startThree(schema, [tally])
    const commits = stores.map(({ log }) => vi.spyOn(log.checkpoints, 'commit'))
    const results = await Promise.all(
      range(60).map(async (sender) => {
        const own = []
        for (const round of range(15)) {
          const voter = nodes[sender % 3]!.ref(user, `voter-${sender}-${round}`)
          own.push(await voter.send('choose', `choice-${(sender + round) % 5}`, { ...PERSISTENT, waitFor: [tally] }))
        }
        return own
      }),
    )
    expect(results.flat()).toMatchObject(Array(900).fill({ handled: true }))
    expect(await run(`SELECT votes FROM ${table}`)).toEqual(Array(5).fill(180))
    expect(deadlocks > 0).toBe(!ordered)
    await expect.poll(() => nodes[0]!.subscription(tally).status()).toMatchObject(SETTLED)
    const setAside = commits.flatMap(({ mock }) => mock.calls.flatMap(([, change]) => change.setAside))
    expect(setAside.filter(({ attempts }) => attempts > 0)).toEqual([])
  })

  test('a handler that runs across a failover to a replica that lacks its event skips nothing', async () => {
    const primary = await startPostgres()
    onTestFinished(primary.stop)
    const address = await startProxy(primary.port)
    onTestFinished(address.stop)
    const url = changeUrl(primary.url, { port: String(address.port) })
    let replica: Awaited<ReturnType<typeof startReplica>> | undefined
    // Registered here, so that it stops after the node.
    onTestFinished(() => replica?.stop())
    await sql(url, 'CREATE TABLE model (n serial, choice text)')
    const [entered, gate] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
    const model = defineSubscription({
      name: 'model',
      aggregate: user,
      from: 'start',
      async handle(events, { transaction }) {
        const choices = events.map(({ data }) => data)
        if (choices.includes('lost')) await (entered.resolve(), gate.promise)
        transaction((client: PostgresConnection) =>
          client.query('INSERT INTO model (choice) SELECT unnest($1::text[])', [choices]),
        )
      },
    })
    const store = postgresStore(newPool(url))
    const node = await startNode({ aggregates: [user], subscriptions: [model], store, partitions: 1 })
    await node.ref(user, 'a').send('choose', 'kept', { ...PERSISTENT, waitFor: [model] })
    replica = await startReplica(primary)
    replica.pause()
    await node.ref(user, 'b').send('choose', 'lost', PERSISTENT)
    await entered.promise
    await primary.shutDown('immediate')
    await replica.promote()
    address.redirect(replica.port)
    // The first of these takes the offset of the row that the handler is still working on.
    for (const id of ['c', 'd']) await node.ref(user, id).send('choose', `new ${id}`, PERSISTENT)
    gate.resolve()
    await expect.poll(() => sql(url, 'SELECT choice FROM model ORDER BY n')).toEqual(['kept', 'new c', 'new d'])
  })

  test('three idle nodes with 50 subscriptions make at most 20 queries a second', async () => {
    const subscriptions = range(50).map((n) =>
      defineSubscription({ name: `idle-${n}`, aggregate: user, from: 'start', ordered: n % 2 === 0, handle() {} }),
    )
    const { nodes } = await startThree(uniqueName(), subscriptions)
    const query = vi.spyOn(pg.Client.prototype, 'query')
    onTestFinished(() => query.mockRestore())
    const running = () => nodes.flatMap((node) => node.status().subscriptions).map(({ partitions }) => partitions)
    await expect.poll(() => running().reduce((sum, count) => sum + count)).toBe(50 * 8)
    // Each node sums up its claims once a second, so nine such queries span three seconds.
    const polls = () => query.mock.calls.filter(([sent]) => JSON.stringify(sent).includes('summarize_claims')).length
    const countOverThreeSeconds = async () => {
      query.mockClear()
      await expect.poll(polls).toBeGreaterThanOrEqual(9)
      return query.mock.calls.length
    }
    await countOverThreeSeconds()
    expect(await countOverThreeSeconds()).toBeLessThanOrEqual(3 * 20)
  })
})
