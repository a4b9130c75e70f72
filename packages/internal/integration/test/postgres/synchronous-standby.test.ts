import { pgBouncerAvailability, startPgBouncer, startPostgres, startReplica } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import type pg from 'pg'
import { afterEach, expect, test } from 'vitest'
import { startBankNode } from './testing/bank-node.ts'
import { changeUrl, forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { startGermanProxy } from './testing/german-proxy.ts'
import { append, KEY, moves, PERSISTENT, positions, range, renewal, stream, TOMBSTONE } from './testing/requests.ts'

const alice = stream('alice')
const FIRST_ROW = [{ stream: alice, requestId: 'r1' }]
const CANCELLED = { name: 'StoreError', message: expect.stringContaining('synchronous standby') }
const IN_DOUBT = { ...CANCELLED, unchanged: false }
const WAITING = `FROM pg_stat_activity WHERE wait_event = 'SyncRep'`

suite('PostgreSQL with a synchronous standby', pgBouncerAvailability(), () => {
  const primary = forSuite(startPostgres)
  const standby = forSuite(() => startReplica(primary(), { synchronous: true }))
  const bouncer = forSuite(() => startPgBouncer(primary().url))
  const run = (text: string) => sql(primary().url, text)
  afterEach(async () => {
    standby().resume()
    await standby().catchUp()
  })

  async function open(config: pg.PoolConfig = {}, url = primary().url) {
    const schema = uniqueName()
    return { schema, ...(await openStore(newPool(url, config), { schema })) }
  }

  /** Gives what the call was rejected with, or else its result. */
  async function cancelWaitOf(call: Promise<unknown>) {
    const outcome = call.catch((error: unknown) => error)
    await expect.poll(() => run(`SELECT pg_cancel_backend(pid) ${WAITING}`), { timeout: 5000 }).toEqual([true])
    return outcome
  }

  test('with a statement_timeout, no node acknowledges a command or an erasure that the standby lacks', async () => {
    const schema = uniqueName()
    const start = () => startBankNode(postgresStore(newPool(primary().url, { statement_timeout: 1000 }), { schema }))
    const nodes = [await start(), await start()]
    const deposit = (node: number, options: object) =>
      nodes[node]!.account().send('deposit', { amount: 1 }, { requestId: 'once', ...options })
    await nodes[0]!.account('bob').send('deposit', { amount: 1 }, PERSISTENT)
    standby().pause()
    const erasing = nodes[0]!.account('bob').erase({ timeoutMs: 3000 })
    expect(await deposit(0, { timeoutMs: 3000 })).toMatchObject({ status: 'unknown' })
    expect(await run(`SELECT id FROM ${schema}.wow_log WHERE request_id = 'once'`)).toEqual(['alice'])
    const others = await Promise.all([erasing, deposit(0, { timeoutMs: 3000 }), deposit(1, { timeoutMs: 3000 })])
    for (const { status } of others) expect(['unknown', 'not-executed']).toContain(status)
    standby().resume()
    expect(await deposit(1, PERSISTENT)).toMatchObject({ status: 'committed', duplicate: true, version: 1 })
    expect(await nodes[1]!.account('bob').erase(PERSISTENT)).toMatchObject({ status: 'committed' })
  })

  test.for<[string, () => string | Promise<string>]>([
    ['directly', () => primary().url],
    ['through PgBouncer', () => bouncer().url],
    ['in German', async () => changeUrl(primary().url, { port: String(await startGermanProxy(primary().port)) })],
  ])('a cancelled wait is doubt for every kind of write, with warnings switched off, %s', async ([, url]) => {
    await run(`ALTER DATABASE postgres SET client_min_messages = error`)
    const { log, leases } = await open({}, await url())
    await log.checkpoints.register(KEY, { partitions: 2, from: 'start' })
    await log.append([append(stream('first'), 1)])
    standby().pause()
    const writes = [
      () => log.append([append(alice, 1)]),
      () => log.append([append(alice, 2, 3)]),
      () => log.erasure.erase(alice, TOMBSTONE, 1),
      () => log.erasure.blank(alice, { first: 1, last: 2 }, TOMBSTONE.token),
      // These two find their work done.
      () => log.erasure.erase(alice, TOMBSTONE, 1),
      () => log.erasure.blank(alice, { first: 1, last: 2 }, TOMBSTONE.token),
      () => log.checkpoints.commit(KEY, moves([0])),
      () => log.checkpoints.commit(KEY, moves([1]), { run() {}, timeoutMs: 20_000 }),
      () => leases.renew(renewal('a')),
    ]
    const outcomes = []
    for (const write of writes) outcomes.push(await cancelWaitOf(write()))
    expect(outcomes).toMatchObject(writes.map(() => IN_DOUBT))
  })

  test.for([false, true])('a row is found only once the standby has it (readOnly: %s)', async (readOnly) => {
    const { schema, log } = await open()
    const username = uniqueName()
    await run(`CREATE USER ${username} PASSWORD 'secret'; GRANT USAGE ON SCHEMA ${schema} TO ${username};
      GRANT SELECT ON ALL TABLES IN SCHEMA ${schema} TO ${username};
      ALTER USER ${username} SET default_transaction_read_only = on`)
    const url = readOnly ? changeUrl(primary().url, { username, password: 'secret' }) : primary().url
    const other = (await openStore(newPool(url), { schema, readOnly })).log
    standby().pause()
    await cancelWaitOf(log.append([append(alice, 1)]))
    expect(await positions(other, alice)).toEqual([1])
    expect(await other.find([{ stream: alice, requestId: 'absent' }])).toEqual([undefined])
    expect(await cancelWaitOf(other.find(FIRST_ROW))).toMatchObject(CANCELLED)
    standby().resume()
    expect(await other.find(FIRST_ROW)).toMatchObject([{ position: 1 }])
  })

  test('the feed shows a row that the standby lacks only after the wait for it was cancelled', async () => {
    const { log } = await open()
    await log.append([append(alice, 1)])
    const request = { context: alice.context, partition: alice.partition, afterOffset: 1, maxRows: 10 }
    const newRows = async () => (await log.feed.read(alice.service, [request], 10_000))[0]!.rows
    standby().pause()
    const appending = log.append([append(alice, 2)])
    await expect.poll(() => run(`SELECT pid ${WAITING}`)).toHaveLength(1)
    expect(await newRows()).toEqual([])
    await cancelWaitOf(appending)
    expect(await newRows()).toMatchObject([{ position: 2 }])
  })

  test('calls that time out leave at most eight backends waiting, and further writes are surely not made', async () => {
    const { schema, log: patient } = await open()
    await patient.append([append(alice, 1)])
    await patient.checkpoints.register(KEY, { partitions: 1, from: 'start' })
    const { log } = await openStore(newPool(primary().url), { schema, queryTimeoutMs: 1500 })
    standby().pause()
    const appendTo = (partition: number) => log.append([append(stream(`id-${partition}`, partition), 1)])
    await Promise.allSettled(range(8, 1).map(appendTo))
    await Promise.allSettled([...range(4, 9).map(appendTo), log.find(FIRST_ROW)])
    expect(await run(`SELECT pid ${WAITING}`)).toHaveLength(8)
    const refused = { ...CANCELLED, unchanged: true }
    await expect(appendTo(20)).rejects.toMatchObject(refused)
    // Rejected, so it does not count against the handler.
    await expect(log.checkpoints.commit(KEY, moves([0]), { run() {}, timeoutMs: 500 })).rejects.toMatchObject(refused)
    standby().resume()
    await expect.poll(() => appendTo(20)).toEqual([1])
  })

  test('more than eight commits at once all succeed while the standby answers', async () => {
    const { log } = await open({ max: 24 })
    await log.append([append(alice, 1)])
    standby().pause()
    const appends = range(24, 1).map((partition) => log.append([append(stream(`id-${partition}`, partition), 1)]))
    await expect.poll(() => run(`SELECT pid FROM pg_stat_activity WHERE wait_event = 'advisory'`)).toHaveLength(16)
    standby().resume()
    expect(await Promise.all(appends)).toEqual(Array(24).fill([1]))
  })
})
