import { postgresAvailability, startPostgres, startProxy } from '@wow/rig'
import type pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { changeUrl, forSuite, sql, suite, uniqueName } from './testing/database.ts'
import { range } from './testing/requests.ts'
import { startSubscriber, type Handling } from './testing/subscribers.ts'

suite('an exactly-once read model on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const run = (text: string) => sql(server().url, text)

  /** Counts each aggregate's events, so that one that is repeated or skipped shows. */
  async function setUp() {
    const schema = uniqueName()
    await run(`CREATE SCHEMA ${schema}; CREATE TABLE ${schema}.counts (id text COLLATE "C" PRIMARY KEY, n bigint)`)
    const add = (client: pg.PoolClient, events: { id: string }[]) =>
      client.query(
        `INSERT INTO ${schema}.counts SELECT id, count(*) FROM unnest($1::text[]) AS id GROUP BY id
        ON CONFLICT (id) DO UPDATE SET n = counts.n + excluded.n`,
        [events.map(({ id }) => id)],
      )
    const counting: Handling = {
      handle: (events, { transaction }) => transaction((client: pg.PoolClient) => add(client, events)),
      reset: (client: pg.PoolClient) => client.query(`TRUNCATE ${schema}.counts`),
    }
    return {
      add,
      counting,
      start: (handling = counting, url = server().url) => startSubscriber(url, schema, handling),
      counts: () => run(`SELECT id || ': ' || n FROM ${schema}.counts ORDER BY id`),
      logged: () => run(`SELECT id || ': ' || count(*) FROM ${schema}.wow_log GROUP BY id ORDER BY id`),
    }
  }

  test('a former owner that is still running adds nothing', async () => {
    const { counting, start, counts } = await setUp()
    const [entered, gate] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()]
    const late = Promise.withResolvers<unknown>()
    const former = await start({
      async handle(events, context) {
        entered.resolve()
        await gate.promise
        late.resolve(counting.handle(events, context))
      },
    })
    await former.deposit('alice')
    await entered.promise
    former.loseLeases()
    const next = await start()
    await expect.poll(counts).toEqual(['alice: 1'])
    gate.resolve()
    await late.promise
    expect(await next.depositAndWait('alice')).toMatchObject({ handled: true })
    expect(await counts()).toEqual(['alice: 2'])
  })

  test('the server ends a transaction that hangs with the checkpoint locked, and another node goes on', async () => {
    const { add, start, counts } = await setUp()
    const proxy = await startProxy(server().port)
    onTestFinished(() => proxy.stop())
    const hung = Promise.withResolvers<void>()
    const handle: Handling['handle'] = (events, { transaction }) =>
      transaction(async (client: pg.PoolClient) => {
        await add(client, events)
        // Nothing that this node does reaches the server any more, not even the end of its connection.
        proxy.blackHole()
        hung.resolve()
      })
    const frozen = await start({ handle }, changeUrl(server().url, { port: String(proxy.port) }))
    await frozen.deposit('alice')
    await hung.promise
    const holders = `SELECT pid FROM pg_stat_activity WHERE state = 'idle in transaction' AND backend_xid IS NOT NULL`
    expect(await run(holders)).toHaveLength(1)
    const next = await start()
    await expect.poll(counts).toEqual(['alice: 1'])
    expect(await next.depositAndWait('alice')).toMatchObject({ handled: true })
    proxy.heal()
    await frozen.node.stop()
    expect(await counts()).toEqual(['alice: 2'])
  })

  test('rebuilt under load on two nodes, it ends equal to the log', async () => {
    const { counting, start, counts, logged } = await setUp()
    const versions: number[] = []
    const handling: Handling = {
      ...counting,
      async handle(events, context) {
        await counting.handle(events, context)
        versions.push(...events.filter(({ id }) => id === 'id-0').map(({ version }) => version))
      },
    }
    const nodes = await Promise.all([start(handling), start(handling)])
    await expect.poll(() => nodes.map(({ node }) => node.status().held.bank!.length)).toEqual([4, 4])
    await Promise.all(
      range(20).map(async (sender) => {
        const { deposit, depositAndWait, control } = nodes[sender % 2]!
        await depositAndWait(`id-${sender}`)
        for (const round of range(99, 1)) {
          await deposit(`id-${sender}`)
          if (sender < 2 && round % 30 === 0) await control.rebuild()
        }
      }),
    )
    await expect.poll(() => nodes[0]!.control.status()).toMatchObject({ lag: 0, parkedCount: 0, retryingCount: 0 })
    expect(versions.filter((version) => version === 1).length).toBeGreaterThan(1)
    expect(await counts()).toEqual(await logged())
    expect(await counts()).toEqual(range(20).map(() => expect.stringMatching(/: 100$/)))
  })
})
