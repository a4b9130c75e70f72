import { postgresAvailability, startPostgres } from '@wow/rig'
import type pg from 'pg'
import { expect, test } from 'vitest'
import { forSuite, hold, newPool, openStore, sql, stallInserts, suite, uniqueName } from './testing/database.ts'
import { range } from './testing/requests.ts'
import { deposits, startSubscriber, type Handling } from './testing/subscribers.ts'

suite('delivery to a subscription on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const run = (text: string) => sql(server().url, text)

  async function setUp() {
    const schema = uniqueName()
    const { log } = await openStore(newPool(server().url), { schema })
    const seen: Record<string, number[]> = {}
    const record: Handling['handle'] = (events) => events.forEach(({ id, version }) => (seen[id] ??= []).push(version))
    const start = (handling: Partial<Handling> = {}, config?: pg.PoolConfig) =>
      startSubscriber(server().url, schema, { handle: record, ...handling }, config)
    return { schema, log, seen, record, start }
  }

  test('a slow commit that a later one overtakes is delivered, with a restart of the node between', async () => {
    const { schema, log, seen, start } = await setUp()
    await log.append([deposits('first', 0, 1)])
    const first = await start()
    const resume = await stallInserts(server().url, schema, { timing: 'DEFERRED', when: `NEW.id = 'slow'` })
    const slow = log.append([deposits('slow', 0, 1)])
    await expect.poll(() => run(`SELECT pid FROM pg_stat_activity WHERE wait_event = 'advisory'`)).toHaveLength(1)
    const behind = log.append([deposits('behind', 0, 1)])
    await log.append([deposits('fast', 1, 1)])
    await expect.poll(() => seen).toEqual({ first: [1], fast: [1] })
    await expect.poll(() => first.control.status()).toMatchObject({ lag: 0 })
    await first.node.stop()
    await start()
    await log.append([deposits('fast', 1, 2)])
    await expect.poll(() => seen.fast).toEqual([1, 2])
    await resume()
    expect(await Promise.all([slow, behind])).toEqual([[2], [3]])
    await expect.poll(() => seen).toEqual({ first: [1], fast: [1, 2], slow: [1], behind: [1] })
  })

  test('delivery goes on past lost races, while an unrelated write transaction stays open', async () => {
    const { schema, log, seen, start } = await setUp()
    await run(`CREATE TABLE ${schema}.unrelated (n integer)`)
    await hold(server().url, `INSERT INTO ${schema}.unrelated VALUES (1)`)
    const { depositAndWait } = await start()
    const race = await Promise.all(range(2).map(() => log.append([deposits('raced', 0, 1)])))
    expect(race.flat().sort()).toEqual([1, 'conflict'])
    expect(await log.append([deposits('raced', 0, 1, 2), deposits('beside', 0, 1)])).toEqual(['conflict', 2])
    await log.append([deposits('raced', 0, 2)])
    expect(await depositAndWait('alice')).toMatchObject({ handled: true })
    await expect.poll(() => seen).toEqual({ raced: [1, 2], beside: [1], alice: [1] })
  })

  test.for(['its indexes', 'sequential scans'])('events come in order after a vacuum, by %s', async (access) => {
    const { schema, log, seen, record, start } = await setUp()
    await log.append([deposits('alice', 0, ...range(200, 1))])
    await run(`UPDATE ${schema}.wow_log SET writer = 'moved' WHERE position % 2 = 1`)
    await run(`VACUUM ${schema}.wow_log`)
    await log.append([deposits('alice', 0, ...range(100, 201))])
    expect(await run(`SELECT position::int FROM ${schema}.wow_log`)).not.toEqual(range(300, 1))
    if (access === 'sequential scans')
      await run(`DROP INDEX ${schema}.wow_log_by_position; ALTER TABLE ${schema}.wow_log DROP CONSTRAINT wow_log_pkey`)
    // One failure makes it read the aggregate's history as well as the partition.
    let calls = 0
    const handle: Handling['handle'] = (...given) => (++calls === 2 ? Promise.reject(new Error()) : record(...given))
    await start({ handle }, { options: '-c enable_indexscan=off' })
    await expect.poll(() => seen).toEqual({ alice: range(300, 1) })
  })

  test('a bad event parks only its aggregate, visibly and durably, and a wait on it ends', async () => {
    const { seen, record, start } = await setUp()
    const handle: Handling['handle'] = (events, context) => {
      if (events.some(({ meta }) => meta.bad)) throw new Error('cannot handle it')
      record(events, context)
    }
    const first = await start({ handle, maxAttempts: 2 })
    const results = await Promise.all([first.depositAndWait('odd', { bad: 'yes' }), first.depositAndWait('alice')])
    const unhandled = { status: 'committed', handled: false, reason: 'parked' }
    expect(results).toMatchObject([unhandled, { handled: true }])
    await first.node.stop()
    const { control, depositAndWait } = await start()
    expect(await depositAndWait('odd')).toMatchObject(unhandled)
    const parked = [{ id: 'odd', position: 1, attempts: 2, error: expect.stringContaining('cannot handle it') }]
    expect(await control.status()).toMatchObject({ parked })
    expect(seen).toEqual({ alice: [1] })
    expect(await control.resume('odd')).toBe(1)
    await expect.poll(() => seen).toEqual({ alice: [1], odd: [1, 2] })
  })

  test('an event with a NUL that jsonb refuses fails alone, and the rest of its batch is written', async () => {
    const { schema, log, start } = await setUp()
    await run(`CREATE TABLE ${schema}.model (event jsonb)`)
    const odd = deposits('odd', 0, 1)
    const meta = JSON.stringify({ note: 'a\0b' })
    await log.append([deposits('a', 0, 1), { ...odd, rows: [{ ...odd.rows[0]!, meta }] }, deposits('b', 0, 1)])
    const { control } = await start({
      maxAttempts: 2,
      handle: (batch, { transaction }) =>
        transaction((client: pg.PoolClient) =>
          client.query(`INSERT INTO ${schema}.model SELECT jsonb_array_elements($1)`, [JSON.stringify(batch)]),
        ),
    })
    const parked = [{ id: 'odd', error: expect.stringContaining('Unicode escape') }]
    await expect.poll(() => control.status()).toMatchObject({ lag: 1, parked, retryingCount: 0 })
    expect(await run(`SELECT event->>'id' FROM ${schema}.model ORDER BY 1`)).toEqual(['a', 'b'])
  })
})
