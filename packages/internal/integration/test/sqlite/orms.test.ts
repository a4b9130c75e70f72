import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { defineSubscription, type Subscription } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { sql, TransactionRollbackError } from 'drizzle-orm'
import { TransactionRollbackError as RollbackError1 } from 'drizzle-orm-1'
import { drizzle } from 'drizzle-orm-1/node-sqlite'
import * as core1 from 'drizzle-orm-1/sqlite-core'
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core'
import { describe, expect, onTestFinished, test } from 'vitest'
import { silent } from '../kernel/testing/bank.ts'
import { readPage } from '../testing/manual-pages.ts'
import { startNode } from '../testing/start-node.ts'
import { account } from './recipes/account.ts'
import { drizzleOn } from './recipes/drizzle-on.ts'
import * as withDrizzle from './recipes/with-drizzle.ts'
import * as withKysely from './recipes/with-kysely.ts'

async function start(subscription: Subscription) {
  const folder = mkdtempSync(join(tmpdir(), 'wow-orms-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const own = new DatabaseSync(join(folder, 'bank.db'), { timeout: 3000 })
  onTestFinished(() => own.close())
  own.exec('CREATE TABLE deposits (id TEXT PRIMARY KEY, count INTEGER NOT NULL)')
  const store = sqliteStore(join(folder, 'bank.db'))
  const node = await startNode({ aggregates: [account], subscriptions: [subscription], store, logger: silent })
  onTestFinished(() => node.stop())
  return {
    own,
    control: node.subscription(subscription.name),
    deposit: (id: string) => node.ref(account, id).send('deposit', undefined),
    counts: () => Object.fromEntries(own.prepare('SELECT * FROM deposits').all().map(Object.values)),
  }
}

test.for(['drizzle-on.ts', 'with-drizzle.ts', 'with-kysely.ts'])('the README shows %s as it is tested', (file) => {
  const code = readFileSync(join(import.meta.dirname, 'recipes', file), 'utf8')
  expect(readPage('packages/store-sqlite/README.md')).toContain(`\`\`\`ts ${file}\n${code}\`\`\``)
})

test.for([
  ['Drizzle', withDrizzle.deposits],
  ['Kysely', withKysely.deposits],
] as const)('the recipe for %s counts each event once, also after a rebuild', async ([, subscription]) => {
  const { own, control, deposit, counts } = await start(subscription)
  for (const id of ['alice', 'bob', 'alice']) await deposit(id)
  await expect.poll(counts).toEqual({ alice: 2, bob: 1 })
  own.exec("INSERT INTO deposits VALUES ('stray', 1)")
  await control.rebuild()
  await expect.poll(counts).toEqual({ alice: 2, bob: 1 })
})

const table = sqliteTable('deposits', { id: text().primaryKey(), count: integer().notNull() })
const table1 = core1.sqliteTable('deposits', { id: core1.text().primaryKey(), count: core1.integer().notNull() })

test("Drizzle's adapter reads rows as fields and as plain objects", () => {
  const database = new DatabaseSync(':memory:')
  onTestFinished(() => database.close())
  const db = drizzleOn(database)
  const row = { id: 'alice', count: 1 }
  db.run(sql`CREATE TABLE deposits (id, count)`)
  expect(db.insert(table).values(row).returning().all()).toEqual([row])
  const selection = db.select().from(table).prepare()
  expect([selection.get(), selection.all(), selection.values()]).toEqual([row, [row], [['alice', 1]]])
  expect([db.get(sql`SELECT * FROM deposits`), db.all(sql`SELECT * FROM deposits`)]).toEqual([row, [row]])
})

/** The two versions have the same methods, but types of their own. */
const version1 = {
  open: (client: DatabaseSync) => drizzle({ client }) as unknown as ReturnType<typeof drizzleOn>,
  table: table1 as unknown as typeof table,
}

describe.for([
  { version: '0.45', open: drizzleOn, table, RollbackError: TransactionRollbackError },
  { version: '1.0', ...version1, RollbackError: RollbackError1 },
])("Drizzle $version's own transaction()", ({ open, table: deposits, RollbackError }) => {
  type Db = ReturnType<typeof open>
  const add = (db: Pick<Db, 'insert'>, id: string) => db.insert(deposits).values({ id, count: 1 }).run()
  const writing = (write: (db: Db) => unknown) =>
    defineSubscription({
      name: 'deposits',
      aggregate: account,
      from: 'start',
      maxAttempts: 1,
      handle: (_events, { transaction }) => transaction((database: DatabaseSync) => write(open(database))),
    })

  test('is a savepoint, also when nested', async () => {
    const { deposit, counts } = await start(
      writing((db) => {
        add(db, 'before')
        const undone = () => db.transaction((tx) => [add(tx, 'undone'), tx.rollback()], { behavior: 'immediate' })
        expect(undone).toThrow(RollbackError)
        db.transaction((tx) => {
          add(tx, 'outer')
          expect(() => tx.transaction((inner) => [add(inner, 'inner'), inner.rollback()])).toThrow(RollbackError)
          db.transaction((again) => add(again, 'again'))
        })
      }),
    )
    await deposit('alice')
    await expect.poll(counts).toEqual({ before: 1, outer: 1, again: 1 })
  })

  test('saves nothing if the callback fails after it', async () => {
    const { control, deposit, counts } = await start(
      writing((db) => {
        db.transaction((tx) => add(tx, 'early'))
        throw new Error('a later failure')
      }),
    )
    await deposit('alice')
    await expect.poll(() => control.status()).toMatchObject({ parked: [{ error: expect.stringContaining('a later') }] })
    expect(counts()).toEqual({})
  })
})
