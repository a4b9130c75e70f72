import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import type { CompleteEventLog } from '@wow/kernel'
import { postgresAvailability, startPostgres, startProxy, startReplica } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { sqliteStore } from '@wow/store-sqlite'
import { readLog } from '@wow/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startBankNode } from './postgres/testing/bank-node.ts'
import { changeUrl, newPool, sql, suite } from './postgres/testing/database.ts'
import { PERSISTENT, range, SERVICE } from './postgres/testing/requests.ts'

type Store = Parameters<typeof startBankNode>[0]

/** Each row of each account, as its position and its command. */
async function histories(log: CompleteEventLog) {
  const rows = await readLog(log, { service: SERVICE, contexts: ['bank'], partitions: 8 })
  const byId = Map.groupBy(rows, ({ id }) => id)
  return [...byId.values()].map((own) => own.map(({ position, type }) => `${position} ${type}`))
}

/** `mark` notes the state of the database, and gives the way to go back to it. */
async function withdrawLostDeposit(store: Store, mark: () => Promise<() => unknown>) {
  const { account, errors } = await startBankNode(store)
  await account().send('deposit', { amount: 1 }, PERSISTENT)
  const goBack = await mark()
  expect(await account().send('deposit', { amount: 100 }, PERSISTENT)).toMatchObject({ value: 101 })
  await goBack()
  const result = await account().send('withdraw', { amount: 100 }, PERSISTENT)
  return { result, errors: errors(), histories: await histories(store.log), read: await account().read() }
}

const REJECTED_WITHOUT_A_HOLE = {
  result: { code: 'insufficient-funds', details: { balance: 1 } },
  errors: expect.stringContaining('log-rewound'),
  histories: [['1 deposit', '2 withdraw']],
  read: { state: { balance: 1 }, version: 1 },
}

suite('a running node on a PostgreSQL database that goes back in time', postgresAvailability(), () => {
  async function startPrimary() {
    const primary = await startPostgres()
    onTestFinished(primary.stop)
    const address = await startProxy(primary.port)
    onTestFinished(address.stop)
    const store = postgresStore(newPool(changeUrl(primary.url, { port: String(address.port) })))
    /** Gives the way to fail over to a replica that has nothing from after this call. */
    async function takeReplica() {
      const replica = await startReplica(primary)
      replicas.push(replica)
      replica.pause()
      return async () => {
        await primary.shutDown('immediate')
        await replica.promote()
        address.redirect(replica.port)
      }
    }
    // Registered here, so that they stop after the node.
    const replicas: { stop(): Promise<void> }[] = []
    onTestFinished(async () => void (await Promise.all(replicas.map((replica) => replica.stop()))))
    return { primary, address, store, takeReplica }
  }

  test('a deposit that the promoted replica lacks cannot be withdrawn', async () => {
    const { store, takeReplica } = await startPrimary()
    const seen = await withdrawLostDeposit(store, takeReplica)
    expect(seen).toMatchObject(REJECTED_WITHOUT_A_HOLE)
  })

  test('appends that are resent through a slow failover are decided again', async () => {
    const { address, store, takeReplica } = await startPrimary()
    const { account, errors } = await startBankNode(store)
    const sendToAll = (type: 'deposit' | 'withdraw', amount: number) =>
      Promise.all(range(20).map((n) => account(`id-${n}`).send(type, { amount }, { timeoutMs: 25_000 })))
    await sendToAll('deposit', 1)
    const failOver = await takeReplica()
    expect(await sendToAll('deposit', 100)).toMatchObject(Array(20).fill({ value: 101 }))
    const append = vi.spyOn(store.log, 'append')
    const tokens = () => append.mock.calls.flatMap(([batch]) => batch.map(({ rows }) => rows[0]!.token))
    address.blackHole()
    const withdrawing = sendToAll('withdraw', 100)
    await expect.poll(() => tokens().length - new Set(tokens()).size).toBeGreaterThan(0)
    await failOver()
    const results = await withdrawing
    // A command whose first append found no connection was never in doubt.
    const decided = results.filter(({ code }) => code !== 'STORE_UNAVAILABLE')
    expect(new Set(decided.map(({ code }) => code))).toEqual(new Set(['insufficient-funds']))
    expect(errors()).toContain('log-rewound')
    const longer = (await histories(store.log)).filter((rows) => rows.length > 1)
    expect(longer).toEqual(decided.map(() => ['1 deposit', '2 withdraw']))
  })

  test('a deposit that the restored tables lack cannot be withdrawn', async () => {
    const { primary, store } = await startPrimary()
    const forTables = (statement: (table: string) => string) =>
      sql(primary.url, ['wow_log', 'wow_log_partitions', 'wow_log_snapshots'].map(statement).join(';'))
    const seen = await withdrawLostDeposit(store, async () => {
      await forTables((table) => `CREATE TABLE copy_of_${table} AS TABLE ${table}`)
      return () => forTables((table) => `TRUNCATE ${table}; INSERT INTO ${table} TABLE copy_of_${table}`)
    })
    expect(seen).toMatchObject(REJECTED_WITHOUT_A_HOLE)
  })
})

test('a running node on SQLite cannot withdraw a deposit that the restored tables lack', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wow-rewound-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const [file, copy] = [join(folder, 'bank.db'), join(folder, 'copy.db')]
  const seen = await withdrawLostDeposit(sqliteStore(file), async () => {
    const database = new DatabaseSync(file, { timeout: 5000 })
    onTestFinished(() => database.close())
    database.prepare('VACUUM INTO ?').run(copy)
    return () => {
      database.prepare('ATTACH ? AS copy').run(copy)
      const tables = database.prepare(
        `SELECT name FROM copy.sqlite_schema WHERE type = 'table' AND name GLOB 'wow_log*'`,
      )
      const statements = tables
        .all()
        .map(({ name }) => `DELETE FROM main.${name}; INSERT INTO main.${name} SELECT * FROM copy.${name};`)
      database.exec(`BEGIN IMMEDIATE; ${statements.join('')} COMMIT`)
    }
  })
  expect(seen).toMatchObject(REJECTED_WITHOUT_A_HOLE)
})
