import { postgresAvailability, startPostgres } from '@wow/rig'
import pg from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { append, KEY, moves, positions, range, renewal, ROOMY, SERVICE, stream, TOMBSTONE } from './testing/requests.ts'

const alice = stream('alice')
const FROM_START = [{ partition: 0, afterOffset: 0 }]

suite("the PostgreSQL store's statements", postgresAvailability(), () => {
  const server = forSuite(startPostgres)

  test('an append is one statement, with new aggregates, many partitions and a conflict', async () => {
    const { log } = await openStore(newPool(server().url), { schema: uniqueName() })
    const query = vi.spyOn(pg.Client.prototype, 'query')
    onTestFinished(() => query.mockRestore())
    await log.append([append(alice, 1)])
    const outcomes = await log.append(
      [alice, stream('b', 1), { ...alice, aggregate: 'card' }].map((to) => append(to, 1, 2)),
    )
    expect(outcomes).toEqual(['conflict', 1, 2])
    expect(query).toHaveBeenCalledTimes(2)
  })

  test('appends commit durably where the session would not, and leave its settings alone', async () => {
    const [schema, pool] = [uniqueName(), newPool(server().url, { max: 1, options: '-c synchronous_commit=off' })]
    const { log } = await openStore(pool, { schema })
    await pool.query(`CREATE TABLE ${schema}.seen (setting text);
      CREATE FUNCTION ${schema}.note() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN INSERT INTO ${schema}.seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
      CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON ${schema}.wow_log INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION ${schema}.note()`)
    const before = await pool.query('SHOW ALL')
    await log.append([append(alice, 1)])
    await log.append([append(alice, 2, 3)])
    expect(await sql(server().url, `TABLE ${schema}.seen`)).toEqual(['on', 'on', 'on'])
    expect((await pool.query('SHOW ALL')).rows).toEqual(before.rows)
  })

  test.for(['fresh', 'analysed'])('plans made on %s empty tables stay cheap as they grow', async (state) => {
    const explain = ['log_min_duration=0', 'log_nested_statements=on', 'log_analyze=on', 'log_level=notice']
    const options = ['session_preload_libraries=auto_explain', ...explain.map((setting) => `auto_explain.${setting}`)]
    const pool = newPool(server().url, { max: 1, options: options.map((setting) => `-c ${setting}`).join(' ') })
    let plans = ''
    pool.on('connect', (client) => client.on('notice', ({ message }) => (plans += `${message}\n`)))
    const schema = uniqueName()
    const { leases, log } = await openStore(pool, { schema })
    if (state === 'analysed') await sql(server().url, 'VACUUM ANALYZE')
    await log.checkpoints.register(KEY, { partitions: 1, from: 'start' })
    if (state === 'analysed') await sql(server().url, 'ANALYZE')
    let stamp = 0
    const exercise = async (count: number) => {
      await log.checkpoints.register(KEY, { partitions: count, from: 'start' })
      expect(await log.checkpoints.commit(KEY, moves([0], stamp++))).toBe('committed')
      await log.append([append(alice, 1, 2)])
      await log.append([append(alice, 1, 2)])
      await log.load([{ stream: alice, afterPosition: 0 }], { ...ROOMY, maxRows: 2 })
      await log.find([{ stream: alice, requestId: 'r2' }])
      await log.feed.read(alice, FROM_START, { ...ROOMY, maxRows: 2 })
      await log.history.read({ stream: alice, afterPosition: 0 }, { ...ROOMY, maxRows: 2 })
      await log.history.listIds(alice, { afterId: '', maxRows: 3 })
      await log.snapshots.save(alice, { tag: 'a', position: 1, version: 1, state: '{}' })
      await log.erasure.erase(stream(`id-${count}`), TOMBSTONE, 2)
      await log.erasure.blank(alice, { first: 1, last: 2 }, TOMBSTONE.token)
      const held = await leases.acquire({ ...alice, node: 'a', partitions: range(count), ttlMs: 60_000 })
      await leases.renew(renewal('a', held))
    }
    for (const _ of range(7)) await exercise(1)
    await log.append([append(alice, ...range(3000, 3)), ...range(3000).map((n) => append(stream(`id-${n}`), 1, 2))])
    plans = ''
    await exercise(500)
    expect(plans).toMatch(/wow_log_by_position[^]*wow_log_by_request[^]*wow_log_pkey/)
    expect(plans).not.toMatch(/Seq Scan|Rows Removed by .*: \d{3}|actual .* rows=\d{4}|loops=\d{3}/)
  })

  test('rows come in order after a vacuum has let later ones take earlier places, also by a sequential scan', async () => {
    const [schema, pool] = [uniqueName(), newPool(server().url, { options: '-c enable_indexscan=off' })]
    const { log } = await openStore(pool, { schema })
    await log.append([append(alice, ...range(200, 1))])
    await pool.query(`UPDATE ${schema}.wow_log SET events = NULL WHERE position % 2 = 1`)
    await pool.query(`VACUUM ${schema}.wow_log`)
    await log.append([append(alice, ...range(100, 201))])
    expect(await sql(server().url, `SELECT position::int FROM ${schema}.wow_log`)).not.toEqual(range(300, 1))
    expect(await positions(log, alice)).toEqual(range(300, 1))
    const read = await log.feed.read(alice, FROM_START, ROOMY)
    expect(read[0]!.rows.map(({ offset }) => offset)).toEqual(range(300, 1))

    // The routines turn index scans back on for themselves, so only the lack of an index forces a sequential scan.
    await pool.query(
      `DROP INDEX ${schema}.wow_log_by_position; ALTER TABLE ${schema}.wow_log DROP CONSTRAINT wow_log_pkey`,
    )
    expect(await positions(log, alice)).toEqual(range(300, 1))
    expect(await log.feed.read(alice, FROM_START, ROOMY)).toEqual(read)
  })

  test('checkpoints move in one statement and within their pages, and joined writes cost one more', async () => {
    const [schema, pool] = [uniqueName(), newPool(server().url, { max: 1 })]
    const { checkpoints } = (await openStore(pool, { schema })).log
    await checkpoints.register(KEY, { partitions: 256, from: 'start' })
    const query = vi.spyOn(pg.Client.prototype, 'query')
    onTestFinished(() => query.mockRestore())
    for (const stamp of range(39)) expect(await checkpoints.commit(KEY, moves(range(256), stamp))).toBe('committed')
    expect(query).toHaveBeenCalledTimes(39)
    expect(await checkpoints.commit(KEY, moves(range(256), 39), { run() {}, timeoutMs: 20_000 })).toBe('committed')
    expect(query).toHaveBeenCalledTimes(41)
    const updates = `SELECT ARRAY[n_tup_upd, n_tup_hot_upd]::int[] AS counts FROM pg_stat_user_tables
      WHERE relid = '${schema}.wow_log_checkpoints'::regclass`
    await expect.poll(async () => (await pool.query(updates)).rows).toEqual([{ counts: [10_240, 10_240] }])
  })

  test('commits, resumes and rewinds from many connections, in opposite orders, do not deadlock', async () => {
    const { checkpoints } = (await openStore(newPool(server().url), { schema: uniqueName() })).log
    await checkpoints.register(KEY, { partitions: 64, from: 'start' })
    const outcomes: unknown[] = []
    const commit = async (partitions: number[]) => {
      const read = (await checkpoints.read(KEY, { partitions })).checkpoints
      const ordered = partitions.map((partition) => read.find((it) => it.partition === partition)!)
      const parked = { position: 1, attempts: 1, parked: true, error: null }
      const setAside = partitions.map((partition) => ({ ...parked, partition, id: `id-${partition}` }))
      return checkpoints.commit(KEY, { checkpoints: ordered, setAside, caughtUp: [] })
    }
    const calls = [
      () => commit(range(64)),
      () => commit(range(64).reverse()),
      () => commit(range(32, 16).reverse()),
      () => checkpoints.resume(KEY).then(() => 'resumed'),
      () => checkpoints.rewind(KEY, { run() {}, timeoutMs: 20_000 }),
    ]
    await Promise.all(
      calls.map(async (call) => {
        for (const _ of range(40)) outcomes.push(await call())
      }),
    )
    expect(new Set(outcomes)).toEqual(new Set(['committed', 'stale', 'resumed']))
  })

  test('lease calls from many connections, in opposite orders, neither deadlock nor share an epoch', async () => {
    const schema = uniqueName()
    const stores = await Promise.all(range(6).map(() => openStore(newPool(server().url), { schema })))
    const epochs: string[] = []
    await Promise.all(
      stores.map(async ({ leases }, index) => {
        const [node, partitions] = [`node-${index % 3}`, index % 2 ? range(64) : range(64).reverse()]
        for (const _ of range(20)) {
          const held = await leases.acquire({ ...alice, node, partitions, ttlMs: 1 })
          epochs.push(...held.map(({ partition, epoch }) => `${partition}/${epoch}`))
          await leases.renew({ ...renewal(node, held.toReversed()), ttlMs: 1 })
          await leases.release({ service: SERVICE, node, leases: held })
        }
      }),
    )
    expect(epochs.length).toBeGreaterThan(64)
    expect(new Set(epochs).size).toBe(epochs.length)
  })
})
