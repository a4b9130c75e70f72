import { pgBouncerAvailability, postgresAvailability, startPgBouncer, startPostgres } from '@wow/rig'
import type pg from 'pg'
import { expect, test, vi } from 'vitest'
import { never } from '../kernel/testing/account.ts'
import { forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { append, KEY, moves, range, stream } from './testing/requests.ts'

type Write = (client: pg.PoolClient) => unknown
const SHORT_MS = 300
const swallow = () => {}

async function setUp(url: string, config: pg.PoolConfig = {}) {
  const [schema, pool] = [uniqueName(), newPool(url, config)]
  const { log } = await openStore(pool, { schema })
  await log.checkpoints.register(KEY, { partitions: 8, from: 'start' })
  await sql(url, `CREATE TABLE ${schema}.model (n integer UNIQUE DEFERRABLE INITIALLY DEFERRED)`)
  const insert = `INSERT INTO ${schema}.model VALUES (1)`
  const commit = (run: Write, { timeoutMs = 20_000, partition = 0 } = {}) =>
    log.checkpoints.commit(KEY, moves([partition]), { run, timeoutMs })
  /** Neither the writes nor the checkpoint were saved, and the same commit can still be made. */
  async function expectUntouched() {
    expect(await sql(url, `TABLE ${schema}.model`)).toEqual([])
    expect(await commit((client) => client.query(insert))).toBe('committed')
    expect(await sql(url, `TABLE ${schema}.model`)).toEqual([1])
    expect(pool.idleCount).toBe(pool.totalCount)
  }
  return { pool, log, insert, commit, expectUntouched }
}

const MISTAKES: [string, RegExp, (client: pg.PoolClient, insert: string) => unknown][] = [
  ['throws', /^boom$/, () => Promise.reject(new Error('boom'))],
  ['passes on an error', /division by zero/, (client) => client.query('SELECT 1 / 0')],
  ['swallows an error', /not passed on/, (client) => client.query('SELECT 1 / 0').catch(swallow)],
  ['does not await a query that fails', /not passed on/, (client) => void client.query('SELECT 1 / 0')],
  ['breaks a deferred constraint', /duplicate key/, (client, insert) => client.query(insert)],
  ['commits', /must not run COMMIT/, (client) => client.query('COMMIT')],
  ['commits amid other statements', /must not run COMMIT/, (client) => client.query('SELECT 1; END; BEGIN')],
  [
    'commits, swallows the error and goes on',
    /must not run COMMIT/,
    (client, insert) => client.query('COMMIT').catch(() => client.query(insert)),
  ],
  [
    'rolls back with a write queued behind',
    /must not run COMMIT/,
    (client, insert) => Promise.all([client.query('ROLLBACK'), client.query(insert)]),
  ],
  ['rolls back and begins anew', /must not run COMMIT/, (client, insert) => client.query(`ROLLBACK; BEGIN; ${insert}`)],
  [
    'commits once more than it began',
    /must not run COMMIT/,
    async (client) => {
      for (const text of ['BEGIN', 'COMMIT', 'COMMIT']) await client.query(text)
    },
  ],
  [
    'begins, and commits amid other statements',
    /must not run COMMIT/,
    (client) => client.query('BEGIN').then(() => client.query('SELECT 1; COMMIT')),
  ],
  ['releases its client', /must not release/, (client) => client.release()],
]

const DELAYS: [string, Write][] = [
  ['never ends', never],
  ['runs a long query', (client) => client.query('SELECT pg_sleep(25)')],
  ['queues many short queries', (client) => Promise.all(range(300).map(() => client.query('SELECT pg_sleep(0.1)')))],
  ['blocks the thread', () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2 * SHORT_MS)],
]

function joinedWrites(url: () => string, directUrl: () => string) {
  test.for(MISTAKES)('a callback that %s saves nothing', async ([, message, mistake]) => {
    const { insert, commit, expectUntouched } = await setUp(url())
    const outcome = await commit((client) => client.query(insert).then(() => mistake(client, insert)))
    expect(outcome).toMatchObject({ error: { message: expect.stringMatching(message) } })
    await expectUntouched()
  })

  test.for(DELAYS)('a callback that %s fails, and saves nothing', async ([, delay]) => {
    const { insert, commit, expectUntouched } = await setUp(url())
    const outcome = await commit((client) => client.query(insert).then(() => delay(client)), { timeoutMs: SHORT_MS })
    expect(outcome).toMatchObject({ error: { message: expect.stringMatching(/timeout/) } })
    await expectUntouched()
  })

  test.for<[string, Write]>([
    ['idle', never],
    ['in a query', (client) => client.query('SELECT pg_sleep(25)')],
    ['in a query whose error is swallowed', (client) => client.query('SELECT pg_sleep(25)').catch(swallow)],
  ])("a backend that is ended %s is the store's failure", async ([, wait]) => {
    const { insert, commit, expectUntouched } = await setUp(url())
    const committing = commit(async (client) => {
      await client.query(insert)
      const { rows } = await client.query('SELECT pg_backend_pid() AS pid')
      await Promise.all([wait(client), sql(directUrl(), 'SELECT pg_terminate_backend($1)', [rows[0].pid])])
    })
    await expect(committing).rejects.toMatchObject({ name: 'StoreError' })
    await expectUntouched()
  })

  const raise = (code: string) => `DO $$ BEGIN RAISE SQLSTATE '${code}'; END $$`
  const wrap = (cause: unknown) => Promise.reject(new Error('outer', { cause: new Error('inner', { cause }) }))
  test.for<[string, (client: pg.PoolClient, failing: string) => unknown]>([
    ['passes on', (client, failing) => client.query(failing)],
    ['wraps', (client, failing) => client.query(failing).catch(wrap)],
    ['swallows', (client, failing) => client.query(failing).catch(swallow)],
    ['replaces', (client, failing) => client.query(failing).catch(() => Promise.reject(new Error('other')))],
    ['meets on another connection', (_, failing) => sql(directUrl(), failing).catch(wrap)],
  ])('only a deadlock or a serialization failure that the callback %s is contention', async ([, write]) => {
    const { commit } = await setUp(url())
    const outcomes = []
    for (const code of ['40P01', '40001', '23505']) outcomes.push(await commit((client) => write(client, raise(code))))
    const error = expect.any(Error)
    expect(outcomes).toEqual([{ error, isContention: true }, { error, isContention: true }, { error }])
  })

  test('a callback may recover through a savepoint, and cannot use its client later', async () => {
    const { insert, commit } = await setUp(url())
    let kept!: pg.PoolClient
    const outcome = await commit(async (client) => {
      kept = client
      await client.query('SAVEPOINT attempt; SELECT 1 / 0').catch(() => client.query('ROLLBACK TO attempt'))
      await client.query(insert)
    })
    expect(outcome).toBe('committed')
    expect(() => kept.query(insert)).toThrow('is over')
  })
}

suite('writes that join a checkpoint on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const url = () => server().url
  joinedWrites(url, url)

  suite('through PgBouncer', pgBouncerAvailability(), () => {
    const bouncer = forSuite(() => startPgBouncer(url()))
    joinedWrites(() => bouncer().url, url)
  })

  test.for(MISTAKES)('on a pool that pipelines, a callback that %s saves nothing', async ([, message, mistake]) => {
    const { insert, commit, expectUntouched } = await setUp(url(), { pipeline: true })
    const outcome = await commit((client) => client.query(insert).then(() => mistake(client, insert)))
    expect(outcome).toMatchObject({ error: { message: expect.stringMatching(message) } })
    await expectUntouched()
  })

  test('a connection that pipelines does so again after the transaction', async () => {
    const { pool, insert, commit } = await setUp(url(), { pipeline: true, max: 1 })
    expect(await commit((client) => client.query(insert))).toBe('committed')
    expect(pool.idleCount).toBe(1)
    const client = await pool.connect()
    client.release()
    expect(client.pipeline).toBe(true)
  })

  test("a restart of the database is the store's failure", async () => {
    const { insert, commit, expectUntouched } = await setUp(url())
    let restarted: unknown
    const committing = commit((client) => client.query(insert).then(() => (restarted = server().restart())))
    await expect(committing).rejects.toMatchObject({ name: 'StoreError' })
    await restarted
    await expectUntouched()
  })

  test('the server ends a transaction whose client stops reading in mid-answer', async () => {
    const { pool, log, commit } = await setUp(url())
    const acquired = new Promise<pg.PoolClient>((resolve) => pool.once('acquire', resolve))
    const frozen = Promise.withResolvers<pg.Client['connection']['stream']>()
    const write: Write = async (client) => {
      frozen.resolve((await acquired).connection.stream.pause())
      await client.query(`SELECT repeat('x', 1000000) FROM generate_series(1, 100)`)
    }
    const committing = commit(write, { timeoutMs: 1000 })
    const socket = await frozen.promise
    expect(await log.checkpoints.commit(KEY, moves([0]))).toBe('committed')
    socket.destroy()
    await committing.catch(swallow)
  })

  test('it is durable and read committed whatever the session says, and leaves its settings alone', async () => {
    const options = '-c synchronous_commit=off -c default_transaction_isolation=serializable'
    const { pool, commit } = await setUp(url(), { max: 1, options })
    const before = await pool.query('SHOW ALL')
    let seen: unknown
    await commit(async (client) => (seen = (await client.query('SHOW ALL')).rows))
    const expected = { synchronous_commit: 'on', transaction_isolation: 'read committed', statement_timeout: '20s' }
    for (const [name, setting] of Object.entries(expected))
      expect(seen).toContainEqual(expect.objectContaining({ name, setting }))
    expect((await pool.query('SHOW ALL')).rows).toEqual(before.rows)
  })

  test('it does not commit a transaction that somebody left open in the pool', async () => {
    const { pool, insert, commit, expectUntouched } = await setUp(url(), { max: 1 })
    await pool.query(`BEGIN; ${insert}`)
    await expect(commit(swallow)).rejects.toThrow('inside a transaction')
    await expectUntouched()
  })

  test.for([
    [1, 1],
    [4, 1],
    [10, 4],
    [21, 9],
  ])('a pool of %i allows subscriptions %i open calls', async ([max, calls]) => {
    expect((await setUp(url(), { max })).log.checkpoints.maxOpenCalls).toBe(calls)
  })

  test('transactions take half of the pool, the others wait, and appends go on', async () => {
    const { log, commit } = await setUp(url(), { max: 4 })
    const gate = Promise.withResolvers<void>()
    const write = vi.fn<Write>(() => gate.promise)
    const commits = range(8).map((partition) => commit(write, { partition }))
    await expect.poll(() => write.mock.calls).toHaveLength(2)
    expect(await log.append([append(stream('alice'), 1)])).toEqual([1])
    expect(write).toHaveBeenCalledTimes(2)
    gate.resolve()
    expect(await Promise.all(commits)).toEqual(Array(8).fill('committed'))
  })
})
