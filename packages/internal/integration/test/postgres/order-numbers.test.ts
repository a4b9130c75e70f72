import type { CompleteEventLog } from '@wow/kernel'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { migrationSql, postgresStore } from '@wow/store-postgres'
import { expect, test } from 'vitest'
import { changeUrl, forSuite, newPool, openStore, sql, stallInserts, suite, uniqueName } from './testing/database.ts'
import { append, range, readFeed, stream, TOMBSTONE } from './testing/requests.ts'

/** The last element is how many numbers the write skips before it takes its own. */
const WRITES: [string, (log: CompleteEventLog, partition: number) => Promise<unknown>, number][] = [
  ['a single row', (log, partition) => log.append([append(stream(uniqueName(), partition), 1)]), 0],
  ['a batch', (log, partition) => log.append([append(stream(uniqueName(), partition), 1, 2)]), 1],
  ['a tombstone', (log, partition) => log.erasure.erase(stream(uniqueName(), partition), TOMBSTONE, 1), 0],
]

async function orders(log: CompleteEventLog, partitions: number[]) {
  return (await readFeed(log, partitions)).map(({ rows }) => rows.map(({ order }) => order))
}

suite('the order numbers of rows on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const run = (text: string) => sql(server().url, text)

  /** The node's role has only the documented grants on tables. Partition 0 holds the greatest number. */
  async function setUp() {
    const [schema, username] = [uniqueName(), uniqueName()]
    const { leases, log: logSql } = migrationSql({ schema })
    await run(`${leases}${logSql} CREATE USER ${username} PASSWORD 'secret';
      GRANT USAGE ON SCHEMA ${schema} TO ${username};
      GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA ${schema} TO ${username};
      GRANT DELETE ON ${schema}.wow_lease_members, ${schema}.wow_log_set_aside, ${schema}.wow_log_snapshots,
        ${schema}.wow_log_timers TO ${username}`)
    const url = changeUrl(server().url, { username, password: 'secret' })
    const { log } = await openStore(newPool(url), { schema })
    const sequence = `${schema}.wow_log_order`
    await log.append([append(stream('first', 1), 1)])
    const early = (await orders(log, [1]))[0]![0]!
    await run(`SELECT setval('${sequence}', ${early + 1_000_000})`)
    await log.append([append(stream('last'), 1)])
    return { schema, url, log, sequence, early, greatest: (await orders(log, [0]))[0]![0]! }
  }

  type Move = (given: { sequence: string; early: number; log: CompleteEventLog }) => Promise<unknown>
  const MOVES: [string, Move][] = [
    ['starts again', ({ sequence }) => run(`ALTER SEQUENCE ${sequence} RESTART`)],
    [
      'is restored from an earlier dump',
      ({ sequence, early }) =>
        run(`DROP SEQUENCE ${sequence}; CREATE SEQUENCE ${sequence} START ${early + 1};
          GRANT USAGE ON ${sequence} TO PUBLIC`),
    ],
    [
      'is behind on another server',
      async ({ sequence, early, log }) => {
        await run(`SELECT setval('${sequence}', ${early})`)
        await server().restart()
        // Unlike a write, a read is sent again if it meets a connection from before the restart.
        await orders(log, [0])
      },
    ],
  ]

  test.for(
    MOVES.flatMap(([move, apply]) =>
      WRITES.map(([written, write, skipped]) => ({ move, apply, written, write, skipped })),
    ),
  )(
    'when the sequence $move, a running node gives $written a greater number than all',
    async ({ apply, write, skipped }) => {
      const given = await setUp()
      await apply(given)
      await write(given.log, 2)
      expect(Math.min(...(await orders(given.log, [2]))[0]!) - given.greatest - skipped).toBeOneOf([1, 2])
    },
  )

  test.for(MOVES)('when the sequence %s, racing nodes use no number twice and none falls', async ([, apply]) => {
    const given = await setUp()
    await apply(given)
    const started = await openStore(newPool(given.url), { schema: given.schema })
    const partitions = range(12, 2)
    await Promise.all(
      partitions.map(async (partition) => {
        for (const _ of range(10)) await WRITES[0]![1](partition % 2 ? given.log : started.log, partition)
      }),
    )
    const found = await orders(given.log, partitions)
    expect(found).toEqual(found.map((own) => own.toSorted((a, b) => a - b)))
    expect(new Set(found.flat()).size).toBe(120)
    expect(Math.min(...found.flat())).toBeGreaterThan(given.greatest)
  })

  test.for(WRITES)('%s that waits for its partition takes its number afterwards', async ([, write, skipped]) => {
    const { schema, log } = await setUp()
    const waiting = () => run('SELECT DISTINCT pid FROM pg_locks WHERE NOT granted')
    const release = await stallInserts(server().url, schema, { timing: 'DEFERRED', when: `NEW.id = 'slow'` })
    const slow = log.append([append(stream('slow', 2), 1)])
    await expect.poll(waiting).toHaveLength(1)
    const behind = write(log, 2)
    await expect.poll(waiting).toHaveLength(2)
    await log.append([append(stream('beside', 3), 1)])
    await release()
    await Promise.all([slow, behind])
    const [[first, second] = [], [beside] = []] = await orders(log, [2, 3])
    expect([beside! - first!, second! - beside!]).toEqual([1, 1 + skipped])
  })

  test('a node that may not use the sequence is told so, and a reader needs no such right', async () => {
    const { schema, url, sequence } = await setUp()
    await run(`REVOKE USAGE ON ${sequence} FROM PUBLIC`)
    await expect(postgresStore(newPool(url), { schema }).log.open()).rejects.toThrow('USAGE on wow_log_order')
    const { log } = await openStore(newPool(url), { schema, readOnly: true })
    expect((await orders(log, [0, 1])).flat()).toHaveLength(2)
  })
})
