import { readFileSync } from 'node:fs'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres'
import { integer, pgSchema } from 'drizzle-orm/pg-core'
import type pg from 'pg'
import { describe, expect, test } from 'vitest'
import { readPage } from '../testing/manual-pages.ts'
import { account } from './recipes/account.ts'
import { kyselyOn } from './recipes/kysely-on.ts'
import * as drizzleRecipe from './recipes/with-drizzle.ts'
import * as kyselyRecipe from './recipes/with-kysely.ts'
import { forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { startNode } from './testing/nodes.ts'
import { newDatabase } from './testing/released-log.ts'
import { KEY, moves, PERSISTENT } from './testing/requests.ts'

/** What the tests need of an ORM, at any depth of its transactions. */
interface Orm {
  insert(n: number): Promise<unknown>
  transaction(work: (inner: Orm) => Promise<unknown>): Promise<unknown>
}

function withDrizzle(client: pg.PoolClient, schema: string): Orm {
  const model = pgSchema(schema).table('model', { n: integer() })
  const wrap = (db: Pick<NodePgDatabase, 'insert' | 'transaction'>): Orm => ({
    insert: async (n) => db.insert(model).values({ n }),
    transaction: (work) =>
      db.transaction(
        async (inner) => {
          await inner.setTransaction({ isolationLevel: 'repeatable read' })
          return work(wrap(inner))
        },
        { isolationLevel: 'serializable', accessMode: 'read write', deferrable: false },
      ),
  })
  return wrap(drizzle({ client }))
}

function withKysely(client: pg.PoolClient, schema: string): Orm {
  const root = kyselyOn<{ model: { n: number } }>(client).withSchema(schema)
  const wrap = (db: typeof root): Orm => ({
    insert: (n) => db.insertInto('model').values({ n }).execute(),
    // Kysely's transactions have no `transaction()` of their own, so a nested one starts from the root.
    transaction: (work) =>
      root
        .transaction()
        .setIsolationLevel('serializable')
        .setAccessMode('read write')
        .execute((inner) => work(wrap(inner))),
  })
  return wrap(root)
}

const swallow = () => {}

test.for(['with-drizzle.ts', 'kysely-on.ts', 'with-kysely.ts'])('the README shows the tested %s', (file) => {
  const code = readFileSync(new URL(`recipes/${file}`, import.meta.url), 'utf8')
  expect(readPage('packages/store-postgres/README.md')).toContain(`${file}\n${code}\`\`\``)
})

suite("ORMs in a checkpoint's transaction on PostgreSQL", postgresAvailability(), () => {
  const server = forSuite(startPostgres)

  async function setUp() {
    const schema = uniqueName()
    const { checkpoints } = (await openStore(newPool(server().url), { schema })).log
    await checkpoints.register(KEY, { partitions: 1, from: 'start' })
    await sql(server().url, `CREATE TABLE ${schema}.model (n integer UNIQUE)`)
    return {
      schema,
      commit: (run: (client: pg.PoolClient) => unknown) =>
        checkpoints.commit(KEY, moves([0]), { run, timeoutMs: 20_000 }),
      saved: async () => ({
        rows: await sql(server().url, `TABLE ${schema}.model ORDER BY n`),
        stamp: (await checkpoints.read(KEY, {})).checkpoints[0]!.stamp,
      }),
    }
  }

  describe.for([
    ['Drizzle', withDrizzle, drizzleRecipe.activity],
    ['Kysely', withKysely, kyselyRecipe.activity],
  ] as const)('%s', ([, connect, activity]) => {
    test('its recipe writes each event once, also after a rebuild', async () => {
      const url = await newDatabase(server().url)
      await sql(url, 'CREATE TABLE activity (account text)')
      const store = await openStore(newPool(url), {})
      const node = await startNode({ aggregates: [account], subscriptions: [activity], store })
      const rows = () => sql(url, 'TABLE activity ORDER BY 1')
      for (const id of ['alice', 'bob', 'alice']) await node.ref(account, id).send('deposit', undefined, PERSISTENT)
      await expect.poll(rows).toEqual(['alice', 'alice', 'bob'])
      await sql(url, `INSERT INTO activity VALUES ('stray')`)
      await node.subscription(activity).rebuild()
      await expect.poll(rows).toEqual(['alice', 'alice', 'bob'])
    })

    test('a transaction that fails undoes only its own writes, at any depth', async () => {
      const { schema, commit, saved } = await setUp()
      const outcome = await commit(async (client) => {
        const db = connect(client, schema)
        await db.insert(1)
        await db.transaction(async (outer) => {
          await outer.insert(2)
          await outer.transaction((inner) => inner.insert(30).then(() => inner.insert(1))).catch(swallow)
          await outer.transaction((inner) => inner.insert(3))
        })
        const failing = db.transaction(async (outer) => {
          await outer.transaction((inner) => inner.insert(40))
          throw new Error('no')
        })
        await expect(failing).rejects.toThrow('no')
        await db.insert(4)
      })
      expect(outcome).toBe('committed')
      expect(await saved()).toEqual({ rows: [1, 2, 3, 4], stamp: 1 })
    })

    test('a transaction that has committed is not saved without the checkpoint', async () => {
      const { schema, commit, saved } = await setUp()
      const outcome = await commit(async (client) => {
        await connect(client, schema).transaction((inner) => inner.insert(1))
        expect(await saved()).toEqual({ rows: [], stamp: 0 })
        throw new Error('later')
      })
      expect(outcome).toMatchObject({ error: { message: 'later' } })
      expect(await saved()).toEqual({ rows: [], stamp: 0 })
    })

    test('a transaction that swallows an error cannot commit, and the callback can go on', async () => {
      const { schema, commit, saved } = await setUp()
      const outcome = await commit(async (client) => {
        const db = connect(client, schema)
        const failing = db.transaction((inner) => inner.insert(1).then(() => inner.insert(1).catch(swallow)))
        await expect(failing).rejects.toThrow(/commit|transaction is aborted/)
        await db.insert(2)
      })
      expect(outcome).toBe('committed')
      expect(await saved()).toEqual({ rows: [2], stamp: 1 })
    })
  })

  test('statements written by hand act as a savepoint too, also with a callback', async () => {
    const { schema, commit, saved } = await setUp()
    const insert = (n: number) => `INSERT INTO ${schema}.model VALUES (${n})`
    const outcome = await commit(async (client) => {
      const texts = [' BEGIN WORK; ', insert(1), 'start transaction read write, deferrable', insert(2), 'ABORT', 'End;']
      for (const text of texts)
        await new Promise((resolve, reject) => client.query(text, (error) => (error ? reject(error) : resolve(text))))
    })
    expect(outcome).toBe('committed')
    expect(await saved()).toEqual({ rows: [1], stamp: 1 })
  })
})
