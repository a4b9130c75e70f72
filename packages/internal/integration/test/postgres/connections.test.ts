import { postgresAvailability, startPostgres, startProxy } from '@wow/rig'
import { postgresStore, type PostgresStoreOptions } from '@wow/store-postgres'
import type pg from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { changeUrl, forSuite, hold, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { append, positions, range, renewal, SERVICE, stream } from './testing/requests.ts'

const alice = stream('alice')

suite("the PostgreSQL store's connections", postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const lockWaiters = () => sql(server().url, `SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'`)

  async function behindProxy(options: PostgresStoreOptions = {}, config: pg.PoolConfig = {}) {
    const proxy = await startProxy(server().port)
    onTestFinished(() => proxy.stop())
    const pool = newPool(changeUrl(server().url, { port: String(proxy.port) }), config)
    const schema = uniqueName()
    return { proxy, pool, schema, ...(await openStore(pool, { schema, ...options })) }
  }

  test('leases are renewed while the pool is full, also after a restart, on a connection set up like its own', async () => {
    const { hostname: host, username: user, password } = new URL(server().url)
    const pool = newPool(undefined, { host, port: server().port, user, password, database: 'postgres', max: 1 })
    const connected = vi.fn<(client: pg.PoolClient) => void>((client) => client.on('error', () => {}))
    pool.on('connect', connected)
    const { leases, log } = await openStore(pool, { schema: uniqueName(), queryTimeoutMs: 1500 })
    expect(connected).toHaveBeenCalledTimes(2)
    const taken = await pool.connect()
    const starved = { unchanged: true, message: expect.stringContaining('the pool is busy') }
    await expect(log.append([append(alice, 1)])).rejects.toMatchObject(starved)
    await leases.renew(renewal('before'))
    await server().restart()
    await leases.renew(renewal('after'))
    expect((await leases.routes(SERVICE)).members).toHaveLength(2)
    taken.release(true)
    expect(await positions(log, alice)).toEqual([])
  })

  test('when all open connections go silent, one call times out and the next ones work', async () => {
    const { proxy, pool, leases, log } = await behindProxy({ queryTimeoutMs: 1500, leaseTimeoutMs: 1500 })
    await Promise.all(range(8).map(() => pool.query('SELECT pg_sleep(0.05)')))
    proxy.blackHoleExisting()
    await expect(leases.renew(renewal('a'))).rejects.toMatchObject({
      unchanged: false,
      message: expect.stringContaining('no answer'),
    })
    expect(await leases.renew(renewal('a'))).toEqual([])
    expect(await log.append([append(alice, 1)])).toEqual([1])
    expect(pool.totalCount).toBe(1)
  })

  test.for([
    { ttlMs: 600, leaseTimeoutMs: undefined, expected: 300 },
    { ttlMs: 4000, leaseTimeoutMs: undefined, expected: 1500 },
    { ttlMs: 600, leaseTimeoutMs: 1200, expected: 1200 },
  ])(
    'with leases of $ttlMs ms and leaseTimeoutMs $leaseTimeoutMs, a silent lease connection is replaced after $expected ms',
    async ({ ttlMs, leaseTimeoutMs, expected }) => {
      const { proxy, leases } = await behindProxy({ leaseTimeoutMs })
      proxy.blackHoleExisting()
      await expect(leases.renew({ ...renewal('a'), ttlMs })).rejects.toThrow(`no answer within ${expected} ms`)
      await expect.poll(() => leases.renew(renewal('a'))).toEqual([])
    },
  )

  test('attempts to connect that hang for good do not keep the pool full', async () => {
    const { proxy, log } = await behindProxy({ queryTimeoutMs: 1000 }, { max: 1 })
    proxy.blackHole()
    await expect(positions(log, alice)).rejects.toThrow('no answer')
    await expect(positions(log, alice)).rejects.toThrow('no connection')
    // New connections pass again, while the old ones stay silent.
    proxy.heal()
    proxy.blackHoleExisting()
    await expect.poll(() => positions(log, alice)).toEqual([])
  })

  test('a lock wait ends on the server, so the append is surely not made', async () => {
    const { schema, log } = await behindProxy({ queryTimeoutMs: 5000 })
    await log.append([append(alice, 1)])
    const unlock = await hold(server().url, `SELECT FROM ${schema}.wow_log_partitions FOR UPDATE`)
    const reason = { unchanged: true, message: expect.stringContaining('held a lock for too long') }
    const results = await Promise.allSettled([log.append([append(alice, 2)]), log.append([append(alice, 2, 3)])])
    expect(results).toMatchObject([{ reason }, { reason }])
    await unlock()
    expect(await positions(log, alice)).toEqual([1])
  })

  test('a client that is cut off during its append holds no lock', async () => {
    const { proxy, schema, log } = await behindProxy()
    const other = await openStore(newPool(server().url), { schema })
    await log.append([append(alice, 1)])
    const unlock = await hold(server().url, `SELECT FROM ${schema}.wow_log_partitions FOR UPDATE`)
    const cutOff = log.append([append(alice, 2, 3)])
    await expect.poll(lockWaiters).toHaveLength(1)
    proxy.blackHole()
    await unlock()
    await expect.poll(() => positions(other.log, alice)).toEqual([1, 2, 3])
    expect(await other.log.append([append(alice, 4)])).toEqual([4])
    proxy.heal()
    expect(await cutOff).toEqual([2])
  })

  test('a connection left inside a transaction acknowledges no append', async () => {
    const { pool, log } = await behindProxy({}, { max: 1 })
    await pool.query('BEGIN')
    await expect(log.append([append(alice, 1)])).rejects.toThrow('inside a transaction')
    expect(await log.append([append(alice, 1)])).toEqual([1])
  })

  test('the last close ends the lease connection, and leaves the pool usable', async () => {
    const pool = newPool(server().url, { application_name: 'closing' })
    const { leases } = postgresStore(pool, { schema: uniqueName() })
    const backends = () => sql(server().url, `SELECT pid FROM pg_stat_activity WHERE application_name = 'closing'`)
    await leases.open()
    expect(await backends()).toHaveLength(1)
    await leases.close()
    await expect.poll(backends).toEqual([])
    expect((await pool.query('SELECT 1')).rowCount).toBe(1)
  })
})
