import { readFileSync } from 'node:fs'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { expect, test } from 'vitest'
import { changeUrl, forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { append, KEY, positions, range, ROOMY, stream } from './testing/requests.ts'

const FORMAT_1 = readFileSync(new URL('fixtures/log-format-1.sql', import.meta.url), 'utf8')
const alice = stream('alice')

/** What a node of format 1 sends. */
function oldAppend(position: number) {
  return `CALL wow_log_append_one('1s', 'bank', 'bank', 'account', 'alice', 0, ${position}, ${position}, 0, 1,
    'r${position}', 'command', 'deposit', 'a', NULL, NULL, NULL, NULL, '[]', NULL)`
}

suite('a log of format 1 on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)

  async function newDatabase() {
    const pathname = uniqueName()
    await sql(server().url, `CREATE DATABASE ${pathname}`)
    return changeUrl(server().url, { pathname })
  }

  async function oldDatabase() {
    const url = await newDatabase()
    for (const text of [FORMAT_1, oldAppend(1), oldAppend(2)]) await sql(url, text)
    return url
  }

  test('keeps its rows and goes on from them, when several nodes open it at once', async () => {
    const url = await oldDatabase()
    const { log } = (await Promise.all(range(4).map(() => openStore(newPool(url), {}))))[0]!
    expect(await sql(url, 'TABLE wow_log_format')).toEqual([2])
    await log.checkpoints.register(KEY, { partitions: 1, from: 'now' })
    expect(await log.append([append(alice, 2)])).toEqual(['conflict'])
    expect(await log.append([append(alice, 3)])).toEqual([3])
    const { rows } = await log.readHistory({ stream: alice, afterPosition: 0 }, ROOMY)
    expect(rows).toEqual(append(alice, 1, 2, 3).rows.map((row) => ({ ...row, offset: row.position })))
    expect((await log.checkpoints.read(KEY, { partitions: [0] })).checkpoints).toMatchObject([
      { offset: 2, lastOffset: 3 },
    ])
  })

  test('ends with the routines, columns and indexes of a new log', async () => {
    const definitions = `SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
      UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
      UNION ALL SELECT concat_ws(' ', table_name, column_name, data_type, is_nullable, collation_name)
      FROM information_schema.columns WHERE table_schema = 'public' ORDER BY 1`
    const [upgraded, fresh] = [await oldDatabase(), await newDatabase()]
    for (const url of [upgraded, fresh]) await openStore(newPool(url), {})
    expect(await sql(upgraded, definitions)).toEqual(await sql(fresh, definitions))
  })

  test('is refused without migrating, and once upgraded takes no append from an older node', async () => {
    const url = await oldDatabase()
    await expect(postgresStore(newPool(url), { migrate: false }).log.open()).rejects.toThrow('older format 1, not 2')
    const { log } = await openStore(newPool(url), {})
    await expect(sql(url, oldAppend(3))).rejects.toThrow('does not exist')
    expect(await positions(log, alice)).toEqual([1, 2])
  })
})
