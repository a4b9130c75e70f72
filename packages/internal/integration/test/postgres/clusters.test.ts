import { httpChannel } from '@wow/channel-http'
import { accept, createNode } from '@wow/kernel'
import { postgresAvailability, startPostgres, startProxy } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { expect, onTestFinished, test } from 'vitest'
import { testAccount } from '../kernel/testing/account.ts'
import { changeUrl, forSuite, newPool, SILENT, sql, stallInserts, suite, uniqueName } from './testing/database.ts'
import { PERSISTENT, range } from './testing/requests.ts'

suite('nodes on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const run = (text: string) => sql(server().url, text)
  const endBackends = (where: string) =>
    run(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'node' AND ${where}`)

  async function start(schema: string, { service = 'bank', port = server().port, max = 10 } = {}) {
    const { aggregate, hooks } = testAccount()
    const pool = newPool(changeUrl(server().url, { port: String(port) }), { application_name: 'node', max })
    const store = postgresStore(pool, { schema })
    const node = await createNode({
      service,
      aggregates: [aggregate],
      store,
      channel: httpChannel(),
      partitions: 8,
      logger: SILENT,
    })
    onTestFinished(() => node.stop())
    const account = (id = 'alice') => node.ref(aggregate, id)
    const deposit = (id?: string) => account(id).send('deposit', { amount: 1 }, PERSISTENT)
    return { node, pool, hooks, account, deposit, held: () => node.status().held.bank!.length }
  }

  test('commands commit once through ended idle backends and a restart', async () => {
    const schema = uniqueName()
    const nodes = await Promise.all([start(schema), start(schema)])
    const round = () => Promise.all(range(20).map((n) => nodes[n % 2]!.deposit(`id-${n % 5}`)))
    const results = await round()
    expect(await endBackends('true')).toContain(true)
    results.push(...(await round()))
    results.push(...(await Promise.all([round(), server().restart()]))[0], ...(await round()))
    expect(results.map(({ status }) => status)).toEqual(Array(80).fill('committed'))
    expect(await run(`SELECT count(*)::int FROM ${schema}.wow_log GROUP BY id`)).toEqual([16, 16, 16, 16, 16])
    await expect.poll(() => nodes.map(({ held }) => held())).toEqual([4, 4])
  })

  test.for(['IMMEDIATE', 'DEFERRED'] as const)('a backend ended in an append (%s) costs no command', async (timing) => {
    const schema = uniqueName()
    const { account } = await start(schema)
    const resume = await stallInserts(server().url, schema, { timing })
    const sending = account().send('deposit', { amount: 1 }, { timeoutMs: 25_000 })
    await expect.poll(() => endBackends(`wait_event = 'advisory'`)).toEqual([true])
    await resume()
    expect(await sending).toMatchObject({ status: 'committed', version: 1 })
    expect(await run(`SELECT position::int FROM ${schema}.wow_log`)).toEqual([1])
  })

  test('an append that timed out and commits late is unknown, and its retry is a duplicate', async () => {
    const schema = uniqueName()
    const { account, deposit } = await start(schema)
    await deposit()
    const resume = await stallInserts(server().url, schema, { timing: 'DEFERRED' })
    const send = (options: object) => account().send('deposit', { amount: 1 }, { requestId: 'late', ...options })
    expect(await send({ timeoutMs: 4000 })).toMatchObject({ status: 'unknown' })
    await resume()
    await expect.poll(() => run(`SELECT position::int FROM ${schema}.wow_log WHERE request_id = 'late'`)).toEqual([2])
    expect(await send(PERSISTENT)).toMatchObject({ status: 'committed', duplicate: true, version: 2 })
  })

  test('with its open connections silenced for good, a node serves again and holds its partitions', async () => {
    const proxy = await startProxy(server().port)
    onTestFinished(() => proxy.stop())
    const schema = uniqueName()
    const { deposit, held } = await start(schema, { port: proxy.port })
    await deposit()
    proxy.blackHoleExisting()
    const [moment] = await run('SELECT now()::text')
    expect(await deposit()).toMatchObject({ status: 'committed', version: 2 })
    const renewed = `SELECT FROM ${schema}.wow_leases JOIN ${schema}.wow_lease_members AS holder USING (node)
      WHERE holder.expires_at > timestamptz '${moment}' + interval '4 s'`
    await expect.poll(() => run(renewed)).toHaveLength(8)
    await expect.poll(held).toBe(8)
  })

  test("a node keeps renewing while the user's query has its only connection", async () => {
    const schema = uniqueName()
    const { pool, held, deposit } = await start(schema, { max: 1 })
    await expect.poll(held).toBe(8)
    const taken = await pool.connect()
    const [moment] = await run('SELECT now()::text')
    const renewed = `SELECT epoch::int FROM ${schema}.wow_leases JOIN ${schema}.wow_lease_members AS holder USING (node)
      WHERE holder.expires_at > timestamptz '${moment}' + interval '6 s'`
    await expect.poll(() => run(renewed)).toEqual(Array(8).fill(1))
    taken.release()
    expect(await deposit()).toMatchObject({ status: 'committed' })
  })

  test('a NUL in a body survives, and harms no other command of its batch', async () => {
    const schema = uniqueName()
    const { account, deposit, hooks } = await start(schema)
    hooks.decide = (_state, body) => accept([], body)
    const send = () => account('odd').send('custom', 'a\0\ud800', { requestId: 'nul', ...PERSISTENT })
    expect(await Promise.all([send(), deposit()])).toMatchObject([{ status: 'committed' }, { status: 'committed' }])
    expect(await send()).toMatchObject({ duplicate: true, value: 'a\0\ud800' })
  })

  test('two services in one schema share neither partitions nor aggregates', async () => {
    const schema = uniqueName()
    const nodes = await Promise.all([start(schema), start(schema, { service: 'shop' })])
    await expect.poll(() => nodes.map(({ held }) => held())).toEqual([8, 8])
    for (const { deposit } of nodes) expect(await deposit()).toMatchObject({ status: 'committed', version: 1 })
  })
})
