import { mkdtempSync, existsSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { defineAggregate, defineReaction, defineSubscription, type TransactionConnection } from '@wow/kernel'
import { postgresAvailability, testDatabase } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { sqliteStore } from '@wow/store-sqlite'
import { testCluster, type TestClusterOptions } from '@wow/testkit'
import type pg from 'pg'
import { describe, expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { forSuite, newPool, newSchema, PATIENT, sql, suite } from './postgres/testing/database.ts'

const counter = defineAggregate({
  context: 'test',
  name: 'counter',
  initialState: () => 0,
  commands: { add: z.int() },
  events: { added: z.int() },
  evolve: (count, { data }) => count + data,
  decide: { add: (_count, data) => [{ type: 'added', data }] },
})

const copyToTotal = defineReaction({
  name: 'copy-to-total',
  aggregate: counter,
  from: 'start',
  handle: ({ id, data }, { ref }) => id !== 'total' && ref(counter, 'total').send('add', data),
})

/** A store, with a table `amounts` that refuses negative numbers. */
interface Database {
  readonly store: NonNullable<TestClusterOptions['store']>
  insert(connection: TransactionConnection, amounts: number[]): unknown
  sum(): Promise<unknown>
}

const COLUMNS = '(amount integer CHECK (amount >= 0))'
const valuesOf = (amounts: number[]) => `VALUES ${amounts.map((amount) => `(${amount})`).join(', ')}`

async function start({ store, insert }: Database) {
  const amounts = defineSubscription({
    name: 'amounts',
    aggregate: counter,
    from: 'start',
    maxAttempts: 2,
    handle: (events, { transaction }) =>
      transaction((connection) =>
        insert(
          connection,
          events.map(({ data }) => data),
        ),
      ),
  })
  const cluster = await testCluster({ aggregates: [counter], subscriptions: [amounts, copyToTotal], store })
  onTestFinished(() => cluster.stop())
  const add = (id: string, amount: number) => cluster.run(cluster.alive[0]!.ref(counter, id).send('add', amount))
  return { cluster, add }
}

function runsReadModels(create: () => Database | Promise<Database>): void {
  test('a SQL read model counts each event once, although answers are lost and nodes are killed', async () => {
    const database = await create()
    const { cluster, add } = await start(database)
    for (const victim of cluster.nodes.slice(1)) {
      for (const id of ['a', 'b', 'c']) expect(await add(id, 1)).toMatchObject({ status: 'committed' })
      victim.breakStore({ kind: 'fail-after-commit', part: 'log' })
      await cluster.advance(200)
      victim.kill()
      await cluster.settle({ subscriptions: true })
    }
    expect(await database.sum()).toBe(12)
  })

  test("a constraint that fails parks the aggregate, and settle gives the database's error", async () => {
    const database = await create()
    const { cluster, add } = await start(database)
    await add('total', -1)
    await add('a', 5)
    await expect(cluster.settle({ subscriptions: true })).rejects.toThrow(
      /"amounts" has parked test.counter "total".*check constraint/is,
    )
    expect(await database.sum()).toBe(5)
  })

  test('time moves exactly as far as it is told to, and a real call takes none of it', async () => {
    const { cluster, add } = await start(await create())
    const before = cluster.clock.now()
    await cluster.advance(2500)
    expect(cluster.clock.now()).toBe(before + 2500)
    await add('a', 1)
    expect(cluster.clock.now()).toBeLessThan(before + 2520)
    await expect(cluster.clock.run(new Promise(() => {}), 100)).rejects.toThrow('Still waiting after 100 ms')
  })

  test('a store that has rows is refused, and so is a backup of a real log', async () => {
    const database = await create()
    const { cluster, add } = await start(database)
    await add('a', 1)
    expect(() => cluster.backUpLog()).toThrow('works only on the memory store')
    await expect(start(database)).rejects.toThrow('already has rows of the service "test"')
    expect(await add('a', 1)).toMatchObject({ version: 2 })
  })
}

describe('the test cluster on SQLite', () => {
  function create(): Database & { file: string } {
    const directory = mkdtempSync(join(tmpdir(), 'wow-test-cluster-'))
    onTestFinished(() => rmSync(directory, { recursive: true }))
    const file = join(directory, 'store.db')
    const query = (text: string) => {
      const own = new DatabaseSync(file)
      const row = own.prepare(text).get()
      own.close()
      return row
    }
    query(`CREATE TABLE amounts ${COLUMNS}`)
    return {
      file,
      store: sqliteStore(file),
      insert: (connection, amounts) => (connection as DatabaseSync).exec(`INSERT INTO amounts ${valuesOf(amounts)}`),
      sum: async () => query('SELECT sum(amount) AS sum FROM amounts')!.sum,
    }
  }

  runsReadModels(create)

  test('stop closes the file, even if a node was killed', async () => {
    const database = create()
    const { cluster } = await start(database)
    cluster.nodes[0]!.kill()
    expect(existsSync(`${database.file}-wal`)).toBe(true)
    await cluster.stop()
    expect(existsSync(`${database.file}-wal`)).toBe(false)
  })
})

suite('the test cluster on PostgreSQL', process.env.DATABASE_URL ? {} : postgresAvailability(), () => {
  const server = forSuite(testDatabase)

  runsReadModels(async () => {
    const { url } = server()
    const schema = newSchema(url)
    await sql(url, `CREATE SCHEMA ${schema}; CREATE TABLE ${schema}.amounts ${COLUMNS}`)
    return {
      store: postgresStore(newPool(url), { schema, ...PATIENT }),
      insert: (connection, amounts) =>
        (connection as pg.PoolClient).query(`INSERT INTO ${schema}.amounts ${valuesOf(amounts)}`),
      sum: async () => (await sql(url, `SELECT sum(amount)::int FROM ${schema}.amounts`))[0],
    }
  })
})
