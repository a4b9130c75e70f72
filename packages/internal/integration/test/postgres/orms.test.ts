import { postgresAvailability, startPostgres } from '@wow/rig'
import { sql as raw } from 'drizzle-orm'
import { drizzle, type NodePgDatabase } from 'drizzle-orm/node-postgres'
import { integer, pgSchema } from 'drizzle-orm/pg-core'
import { Kysely, PostgresDialect } from 'kysely'
import type pg from 'pg'
import { describe, expect, test } from 'vitest'
import { forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { KEY, moves } from './testing/requests.ts'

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
          await inner.execute(raw`SELECT 1`)
          await inner.setTransaction({ isolationLevel: 'repeatable read' })
          return work(wrap(inner))
        },
        { isolationLevel: 'serializable', accessMode: 'read write', deferrable: false },
      ),
  })
  return wrap(drizzle({ client }))
}

function withKysely(client: pg.PoolClient, schema: string): Orm {
  const pool = { connect: async () => ({ ...client, query: client.query, release() {} }), async end() {}, options: {} }
  const root = new Kysely<{ model: { n: number } }>({ dialect: new PostgresDialect({ pool }) }).withSchema(schema)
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
    ['Drizzle', withDrizzle],
    ['Kysely', withKysely],
  ] as const)('%s', ([, connect]) => {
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
        await expect(failing).rejects.toThrow()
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
