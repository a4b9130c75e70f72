import { readFileSync } from 'node:fs'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { expect, test } from 'vitest'
import { changeUrl, forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { append, KEY, positions, range, ROOMY, stream, TOMBSTONE } from './testing/requests.ts'

const alice = stream('alice')

/** What a node of that format sends. */
function oldAppend(format: number, position: number) {
  return `CALL wow_log_append_${format === 1 ? 'one' : 'row'}('1s', 'bank', 'bank', 'account', 'alice', 0, ${position}, ${position}, 0, 1,
    'r${position}', 'command', 'deposit', 'a', NULL, NULL, NULL, NULL, '[]', NULL)`
}

suite('a log of an older format on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)

  async function newDatabase() {
    const pathname = uniqueName()
    await sql(server().url, `CREATE DATABASE ${pathname}`)
    return changeUrl(server().url, { pathname })
  }

  async function oldDatabase(format: number) {
    const url = await newDatabase()
    const script = readFileSync(new URL(`fixtures/log-format-${format}.sql`, import.meta.url), 'utf8')
    for (const text of [script, oldAppend(format, 1), oldAppend(format, 2)]) await sql(url, text)
    return url
  }

  test.for([1, 2, 3])(
    'format %i keeps its rows and goes on from them, when several nodes open it at once',
    async (format) => {
      const url = await oldDatabase(format)
      const { log } = (await Promise.all(range(4).map(() => openStore(newPool(url), {}))))[0]!
      expect(await sql(url, 'TABLE wow_log_format')).toEqual([4])
      await log.checkpoints.register(KEY, { partitions: 1, from: 'now' })
      expect(await log.append([append(alice, 2)])).toEqual(['conflict'])
      expect(await log.append([append(alice, 3)])).toEqual([3])
      const { rows } = await log.readHistory({ stream: alice, afterPosition: 0 }, ROOMY)
      expect(rows).toEqual(append(alice, 1, 2, 3).rows.map((row) => ({ ...row, offset: row.position })))
      expect((await log.checkpoints.read(KEY, { partitions: [0] })).checkpoints).toMatchObject([
        { offset: 2, lastOffset: 3 },
      ])
      expect(await log.listIds(alice, { afterId: '', maxRows: 10 })).toEqual(['alice'])
      expect(await log.erase(alice, TOMBSTONE, 10)).toMatchObject({ position: 4, version: 3, offset: 4 })
      expect(await sql(url, 'SELECT events FROM wow_log')).toEqual([null, null, null, null])
    },
  )

  test.for([1, 2, 3])('format %i ends with the routines, columns and indexes of a new log', async (format) => {
    const definitions = `SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
      UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
      UNION ALL SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, collation_name)
      FROM information_schema.columns WHERE table_schema = 'public' ORDER BY 1`
    const [upgraded, fresh] = [await oldDatabase(format), await newDatabase()]
    for (const url of [upgraded, fresh]) await openStore(newPool(url), {})
    expect(await sql(upgraded, definitions)).toEqual(await sql(fresh, definitions))
  })

  test('format 1 is refused without migrating, and once upgraded takes no append from an older node', async () => {
    const url = await oldDatabase(1)
    await expect(postgresStore(newPool(url), { migrate: false }).log.open()).rejects.toThrow('older format 1, not 4')
    const { log } = await openStore(newPool(url), {})
    await expect(sql(url, oldAppend(1, 3))).rejects.toThrow('does not exist')
    expect(await positions(log, alice)).toEqual([1, 2])
  })

  test('format 2 keeps its snapshots and errors, and its nodes go on writing but store neither past an erasure', async () => {
    const url = await oldDatabase(2)
    const type = `'1s', 'bank', 'bank', 'account'`
    const parked = JSON.stringify([{ partition: 0, id: 'alice', position: 1, attempts: 1, parked: true, error: 'why' }])
    const oldWrites = async (stamp: number) => {
      await sql(url, `CALL wow_log_save_snapshot(${type}, 'alice', 'tag', 2, 2, 'state', NULL)`)
      const move = `CALL wow_log_move_checkpoints(${type}, 'counts', '{0}', '{2}', '{${stamp}}', '${parked}', '[]', NULL)`
      expect(await sql(url, move)).toEqual(['true'])
    }
    const kept = () =>
      sql(url, 'SELECT state FROM wow_log_snapshots UNION SELECT error FROM wow_log_set_aside ORDER BY 1')
    await sql(url, `CALL wow_log_subscribe(${type}, 'counts', 1, 'start', NULL)`)
    await oldWrites(0)
    const { log } = await openStore(newPool(url), {})
    expect(await kept()).toEqual(['state', 'why'])
    expect(await sql(url, oldAppend(2, 3))).toEqual(['[3]'])
    await log.erase(alice, TOMBSTONE, 10)
    await oldWrites(1)
    expect(await kept()).toEqual([null])
  })
})
