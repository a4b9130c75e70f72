import { readFileSync } from 'node:fs'
import { memoryNetwork } from '@wow/channel-memory'
import { joinCluster, type LeaseStore } from '@wow/cluster-core'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { migrationSql, postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { changeUrl, forSuite, hold, newPool, PATIENT, SILENT, sql, suite, uniqueName } from './testing/database.ts'
import { range } from './testing/requests.ts'

const service = 'shop'
const TTL_MS = 600_000
const FOUR_HOURS_OF_RENEWALS = 4 * 3600

function member(node: string, metadata = {}) {
  return { node, address: `${node}:1`, contexts: ['bank'], leaving: false, metadata }
}

function acquire(store: LeaseStore, node: string, partitions: number[]) {
  return store.acquire({ service, node, context: 'bank', partitions, ttlMs: TTL_MS })
}

/** The arguments that the store sends to renew the first partitions at one epoch. They are the same in both formats. */
function renewalArguments(node: string, { partitions = 1, epoch = 1, ttlMs = TTL_MS } = {}) {
  const leases = `array_fill('bank'::text, '{${partitions}}'), '{${range(partitions)}}', array_fill(${epoch}::bigint, '{${partitions}}')`
  return `'20s', '${service}', '${node}', ${leases}, '${JSON.stringify(member(node))}', ${ttlMs}`
}

async function open(url: string, schema: string) {
  const { leases } = postgresStore(newPool(url), { ...PATIENT, schema })
  await leases.open()
  onTestFinished(() => leases.close())
  return leases
}

suite('leases on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)

  async function newStore() {
    const schema = uniqueName()
    return { schema, store: await open(server().url, schema) }
  }

  /** Runs the statement in a transaction that stays open until the result commits it. */
  async function begin(statement: string) {
    const client = new pg.Client(server().url)
    await client.connect()
    onTestFinished(() => client.end())
    await client.query(`BEGIN; ${statement}`)
    return () => client.query('COMMIT')
  }

  const untilOneWaits = () =>
    expect.poll(() => sql(server().url, 'SELECT FROM pg_locks WHERE NOT granted')).toHaveLength(1)

  test('a renewal writes one small row, however many leases and however much metadata', async () => {
    const { schema, store } = await newStore()
    const leases = await acquire(store, 'a', range(256))
    const renew = () => store.renew({ service, member: member('a', { text: 'm'.repeat(1500) }), leases, ttlMs: TTL_MS })
    await renew()
    const tables = await sql(server().url, 'SELECT tablename FROM pg_tables WHERE schemaname = $1', [schema])
    const query = tables.map(
      (name) => `SELECT concat_ws(' ', '${name}', ctid, xmin, xmax, pg_column_size(t)) FROM ${schema}.${name} t`,
    )
    const rowVersions = () => sql(server().url, query.join(' UNION ALL '))
    const before = new Set(await rowVersions())
    expect(await renew()).toHaveLength(256)
    expect((await rowVersions()).filter((row) => !before.has(row))).toEqual([
      expect.stringMatching(/^wow_lease_members .* \d\d$/),
    ])
  })

  test(
    'after four hours of renewals under an open snapshot, a node starts and renews',
    { timeout: 180_000 },
    async () => {
      const { url } = server()
      const { schema, store } = await newStore()
      await acquire(store, 'old', range(16))
      await hold(url, `SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; TABLE ${schema}.wow_leases`)
      const renewal = `${schema}.wow_lease_renew_work(${renewalArguments('old', { partitions: 16, ttlMs: 1 })})`
      await sql(
        `${url}?options=-c synchronous_commit=off -c statement_timeout=150s`,
        `DO $$ BEGIN FOR i IN 1..${FOUR_HOURS_OF_RENEWALS} LOOP PERFORM ${renewal}; COMMIT; END LOOP; END $$`,
      )
      const size = `SELECT sum(pg_total_relation_size(oid))::int FROM pg_class WHERE relkind = 'r' AND relnamespace = '${schema}'::regnamespace`
      expect((await sql(url, size))[0]).toBeLessThan(4 * 2 ** 20)

      const node = await joinCluster({
        service,
        contexts: ['bank'],
        partitions: 16,
        leases: postgresStore(newPool(url), { schema }).leases,
        channel: memoryNetwork().channel(),
        whenOwnerAway: 'busy',
        execute: () => ({ status: 'committed' }),
        logger: SILENT,
      })
      onTestFinished(() => node.stop())
      await expect
        .poll(() => sql(url, `SELECT epoch::int FROM ${schema}.wow_leases WHERE expires_at IS NULL`))
        .toEqual(Array(16).fill(2))
      expect(node.status()).toMatchObject({ ready: true, held: { bank: range(16) } })
    },
  )

  async function expiredHolder() {
    const { schema, store } = await newStore()
    const leases = await acquire(store, 'a', [0])
    await store.renew({ service, member: member('a'), leases, ttlMs: TTL_MS })
    await store.renew({ service, member: member('a'), leases, ttlMs: 1 })
    await expect.poll(() => store.routes(service)).toEqual({ members: [], leases: [] })
    return { schema, store, leases }
  }

  test('an acquisition does not take the lease of an expired member whose renewal is committing', async () => {
    const { schema, store } = await expiredHolder()
    const commit = await begin(`SELECT ${schema}.wow_lease_renew_work(${renewalArguments('a')})`)
    expect(await acquire(store, 'b', [0])).toEqual([])
    await commit()
    expect((await store.routes(service)).leases).toMatchObject([{ node: 'a', epoch: 1 }])
  })

  test('nor that of a deleted member whose renewal is committing', async () => {
    const { schema, store } = await expiredHolder()
    await acquire(store, 'b', [])
    expect(await sql(server().url, `TABLE ${schema}.wow_lease_member_details`)).toEqual([])
    const commit = await begin(`SELECT ${schema}.wow_lease_renew_work(${renewalArguments('a')})`)
    const acquiring = acquire(store, 'b', [0])
    await untilOneWaits()
    await commit()
    expect(await acquiring).toEqual([])
  })

  test.for(['expired', 'deleted'])(
    'the renewal of a member that is %s loses to an acquisition that is committing',
    async (state) => {
      const { schema, store, leases } = await expiredHolder()
      if (state === 'deleted') await acquire(store, 'b', [])
      const commit = await begin(
        `SELECT ${schema}.wow_lease_acquire_work('20s', '${service}', 'b', 'bank', '{0}', ${TTL_MS})`,
      )
      const renewing = store.renew({ service, member: member('a'), leases, ttlMs: TTL_MS })
      await untilOneWaits()
      await commit()
      expect(await renewing).toEqual([])
      expect(await store.routes(service)).toMatchObject({ members: [member('a')], leases: [{ node: 'b', epoch: 2 }] })
    },
  )

  /** The released tables, in which a node with only the documented privileges holds partition 0. */
  async function formatOne() {
    const name = uniqueName()
    await sql(server().url, `CREATE DATABASE ${name}`)
    const url = changeUrl(server().url, { pathname: name })
    await sql(url, readFileSync(new URL('../promises/stored/1.0.0/shop.sql', import.meta.url), 'utf8'))
    await sql(
      url,
      `CREATE USER ${name} PASSWORD 'secret'; GRANT USAGE ON SCHEMA shop TO ${name};
      GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA shop TO ${name};
      GRANT DELETE ON shop.wow_lease_members TO ${name}`,
    )
    const appUrl = changeUrl(url, { username: name, password: 'secret' })
    await sql(appUrl, `CALL shop.wow_lease_acquire('1s', '${service}', 'old', 'bank', '{0}', ${TTL_MS}, NULL)`)
    const oldRenewal = async () => {
      const [json] = await sql(appUrl, `CALL shop.wow_lease_renew(${renewalArguments('old', { epoch: 3 })}, NULL)`)
      expect(JSON.parse(json as string)).toEqual([{ context: 'bank', partition: 0, epoch: 3 }])
    }
    await oldRenewal()
    return { url, appUrl, oldRenewal }
  }

  test('format 1 keeps its members, leases, epochs and grants, and its nodes go on renewing', async () => {
    const { url, appUrl, oldRenewal } = await formatOne()
    await sql(url, migrationSql({ schema: 'shop' }).leases)
    expect(await sql(url, 'TABLE shop.wow_lease_format')).toEqual([2])
    const store = await open(appUrl, 'shop')
    expect(await store.routes(service)).toMatchObject({ members: [member('old')], leases: [{ node: 'old', epoch: 3 }] })
    expect(await store.fixPartitions(service, 256)).toBe(8)
    await oldRenewal()
    expect(await acquire(store, 'new', [0, 1])).toEqual([{ context: 'bank', partition: 1, epoch: 3 }])
    await store.leave(service, 'old')
    expect((await store.routes(service)).members).toEqual([])
  })

  test('a dump makes the migration fail, and leaves format 1 working', async () => {
    const { url, oldRenewal } = await formatOne()
    const endDump = await hold(url, 'LOCK shop.wow_lease_members, shop.wow_leases IN ACCESS SHARE MODE')
    await expect(open(url, 'shop')).rejects.toThrow(/lock/)
    await oldRenewal()
    await endDump()
    await Promise.all(range(4).map(() => open(url, 'shop')))
    await oldRenewal()
  })
})
