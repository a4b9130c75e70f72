import { postgresAvailability, startPostgres } from '@wow/rig'
import { expect, test } from 'vitest'
import { forSuite, hold, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { append, range, readFeed, stream } from './testing/requests.ts'

suite("a partition's offsets on PostgreSQL", postgresAvailability(), () => {
  const server = forSuite(startPostgres)

  test('appends to a hot aggregate leave no dead rows for an open snapshot to keep', async () => {
    const schema = uniqueName()
    const { log } = await openStore(newPool(server().url), { schema })
    await log.append([append(stream('hot'), 1)])
    const otherPages = `SELECT sum(pg_relation_size(oid)) FROM pg_class
      WHERE relnamespace = '${schema}'::regnamespace AND relkind = 'r' AND relname <> 'wow_log'`
    const before = await sql(server().url, otherPages)
    await hold(server().url, 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1')
    for (let position = 2; position < 900; position += 3) {
      expect(await log.append([append(stream('hot'), position)])).toEqual([position])
      expect(await log.append([append(stream('hot'), position + 1, position + 2)])).toEqual([position + 1])
    }
    expect(await sql(server().url, otherPages)).toEqual(before)
  })

  test('racing batches over new and old partitions of two contexts neither deadlock nor leave a gap', async () => {
    const { log } = await openStore(newPool(server().url), { schema: uniqueName() })
    const rounds = 12
    const write = async (writer: number) => {
      for (const round of range(rounds)) {
        // Each round adds partitions, also between those that exist.
        const partitions = range(2 * round + 2).map((n) => (n * 7) % (2 * rounds))
        const batch = ['bank', 'shop'].flatMap((context) =>
          partitions.map((partition) =>
            append({ ...stream(`${writer}-${round}-${partition}`, partition), context }, 1),
          ),
        )
        const mine = writer === 0 ? batch.slice(-1) : batch.filter((_, n) => n % writer === 0)
        const outcomes = await log.append(writer % 2 ? mine.toReversed() : mine)
        expect(outcomes).not.toContain('conflict')
        written += outcomes.length
      }
    }
    let written = 0
    await Promise.all(range(6).map(write))
    const read = (context: string) => readFeed(log, range(2 * rounds), { context })
    const offsets = [...(await read('bank')), ...(await read('shop'))].map(({ rows }) => rows.map((it) => it.offset))
    expect(offsets).toEqual(offsets.map(({ length }) => range(length, 1)))
    expect(offsets.flat()).toHaveLength(written)
  })
})
