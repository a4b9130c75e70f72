import { inspect } from 'node:util'
import { pgBouncerAvailability, postgresAvailability, startPgBouncer, startPostgres } from '@wow/rig'
import { migrationSql, postgresStore, type PostgresStoreOptions } from '@wow/store-postgres'
import { expect, onTestFinished, test } from 'vitest'
import { RETENTION, tabWith } from '../retention/testing/tabs.ts'
import { changeUrl, forSuite, newPool, openStore, PATIENT, sql, suite, uniqueName } from './testing/database.ts'
import { startNode } from './testing/nodes.ts'
import { sweepOnce } from './testing/sweeps.ts'
import { append, KEY, moves, positions, range, renewal, stream, TOMBSTONE } from './testing/requests.ts'

/** What the leases and the log say when they refuse to open. Neither error may hold the password anywhere. */
async function refusals(url: string, options: PostgresStoreOptions) {
  const { leases, log } = postgresStore(newPool(url), { ...PATIENT, ...options })
  const errors = await Promise.all([leases, log].map((half) => half.open().catch((reason: unknown) => reason)))
  expect(errors).toMatchObject(errors.map(() => ({ name: 'StoreError', unchanged: true })))
  expect(inspect(errors, { depth: 10, showHidden: true })).not.toContain(new URL(url).password)
  return errors.map((error) => (error as Error).message)
}

function both(cause: RegExp) {
  return [expect.stringMatching(cause), expect.stringMatching(cause)]
}

async function expectWorking(url: string, options: PostgresStoreOptions) {
  const { leases, log } = await openStore(newPool(url), options)
  expect(await leases.renew(renewal('a'))).toEqual([])
  await log.append([append(stream('a'), 1)])
  await log.append([append(stream('a'), 2, 3)])
  expect(await positions(log, stream('a'))).toEqual([1, 2, 3])
  await log.checkpoints.register(KEY, { partitions: 1, from: 'start' })
  expect(await log.checkpoints.commit(KEY, moves([0]), { run() {}, timeoutMs: 20_000 })).toBe('committed')
  expect(await log.erasure.erase(stream('a'), TOMBSTONE, 10)).toMatchObject({ position: 4 })
}

/** Gives the format versions that they leave. */
async function startTen(url: string) {
  const schema = uniqueName()
  await Promise.all(range(10).map(() => openStore(newPool(url), { schema })))
  const versions = `TABLE ${schema}.wow_log_format UNION ALL TABLE ${schema}.wow_lease_format`
  expect(await sql(url, `SELECT pid FROM pg_locks WHERE locktype = 'advisory'`)).toEqual([])
  return sql(url, versions)
}

suite('opening a store on PostgreSQL', postgresAvailability(), () => {
  const server = forSuite(startPostgres)
  const tablesIn = (schema: string) =>
    sql(server().url, 'SELECT tablename FROM pg_tables WHERE schemaname = $1', [schema])

  async function newUser() {
    const username = uniqueName()
    await sql(server().url, `CREATE USER ${username} PASSWORD 'the-right-secret'`)
    return { username, url: changeUrl(server().url, { username, password: 'the-right-secret' }) }
  }

  test.for([
    ['leases', 'wow_lease'],
    ['log', 'wow_log'],
  ] as const)('the %s make only their own tables', async ([half, prefix]) => {
    const schema = uniqueName()
    const store = postgresStore(newPool(server().url), { ...PATIENT, schema })
    await store[half].open()
    await store[half].close()
    expect(await tablesIn(schema)).toEqual(range(half === 'log' ? 12 : 5).map(() => expect.stringContaining(prefix)))
  })

  test('ten nodes start at once, also where transactions are serializable by default', async () => {
    expect(await startTen(server().url)).toEqual([5, 2])
    expect(await startTen(`${server().url}?options=-c default_transaction_isolation=serializable`)).toEqual([5, 2])
  })

  suite('through PgBouncer', pgBouncerAvailability(), () => {
    test('ten nodes start at once, and leave no lock behind', async () => {
      const bouncer = await startPgBouncer(server().url)
      onTestFinished(() => bouncer.stop())
      expect(await startTen(bouncer.url)).toEqual([5, 2])
    })
  })

  test.for([`a"; DROP TABLE x; --'\\`, '$wow0$ $wow1$ $$ $1 %s', '$user', 'Ünï\ncode.x', 'ends $wow0'])(
    'the schema name %j stays text',
    async (schema) => {
      await expectWorking(server().url, { schema })
      expect(await tablesIn(schema)).toContain('wow_log')
    },
  )

  test('without migrating it only checks, and accepts what the exported SQL made', async () => {
    const schema = uniqueName()
    expect(await refusals(server().url, { schema, migrate: false })).toEqual(
      both(/are missing\. Apply the SQL from migrationSql/),
    )
    expect(await tablesIn(schema)).toEqual([])
    const { leases, log } = migrationSql({ schema })
    await sql(server().url, leases + log + leases + log)
    await expectWorking(server().url, { schema, migrate: false })
  })

  test('each missing privilege is named, and current tables need no right to create', async () => {
    const [schema, { username, url }] = [uniqueName(), await newUser()]
    expect(await refusals(url, { schema })).toEqual(both(/lacks a privilege \(permission denied for database/))
    await openStore(newPool(server().url), { schema })
    expect(await refusals(url, { schema })).toEqual(both(/lacks a privilege \(permission denied for schema/))
    await sql(
      server().url,
      `GRANT USAGE ON SCHEMA ${schema} TO ${username};
      GRANT SELECT, UPDATE ON ALL TABLES IN SCHEMA ${schema} TO ${username}`,
    )
    expect(await refusals(url, { schema })).toEqual(both(/lacks privileges on .* INSERT on wow_l/))
    await sql(
      server().url,
      `GRANT INSERT ON ALL TABLES IN SCHEMA ${schema} TO ${username};
      GRANT DELETE ON ${schema}.wow_lease_members, ${schema}.wow_log_set_aside, ${schema}.wow_log_snapshots,
        ${schema}.wow_log_timers TO ${username}`,
    )
    await expectWorking(url, { schema })

    const { log } = await openStore(newPool(url), { schema })
    await log.append([append(stream('b', 1), 1)])
    await expect(sweepOnce(log, [1])).rejects.toThrow('permission denied for table wow_log)')
    const start = (retention?: typeof RETENTION) =>
      startNode({ aggregates: [tabWith(retention)], store: postgresStore(newPool(url), { ...PATIENT, schema }) })
    await expect(start(RETENTION)).rejects.toThrow(
      /lacks privileges .*: DELETE on wow_log, DELETE on wow_log_revisits\. Retention/,
    )
    await (await start()).stop()
    await sql(server().url, `GRANT DELETE ON ${schema}.wow_log, ${schema}.wow_log_revisits TO ${username}`)
    await (await start(RETENTION)).stop()
    expect(await sweepOnce(log, [1])).toEqual([1])

    await sql(server().url, `REVOKE EXECUTE ON ALL PROCEDURES IN SCHEMA ${schema} FROM PUBLIC`)
    expect(await refusals(url, { schema })).toEqual(both(/lacks privileges on .* EXECUTE on wow_l/))
  })

  test('a wrong password is named and not shown', async () => {
    const url = changeUrl(server().url, { password: 'the-wrong-secret' })
    expect(await refusals(url, {})).toEqual(both(/user or password is wrong/))
  })

  test('a newer format is refused', async () => {
    const schema = uniqueName()
    await openStore(newPool(server().url), { schema })
    await sql(
      server().url,
      `UPDATE ${schema}.wow_log_format SET version = 9; UPDATE ${schema}.wow_lease_format SET version = 9`,
    )
    expect(await refusals(server().url, { schema })).toEqual(both(/have the newer format 9, not [25]\. Upgrade/))
  })

  test('a database that is not UTF8 is refused', async () => {
    await sql(server().url, `CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0`)
    expect(await refusals(changeUrl(server().url, { pathname: 'latin' }), {})).toEqual(
      both(/encoding LATIN1, and the store needs UTF8/),
    )
  })

  test('a read-only connection is refused', async () => {
    expect(await refusals(`${server().url}?options=-c default_transaction_read_only=on`, {})).toEqual(
      both(/connection is read-only/),
    )
  })

  test('a replica is refused, also by a store that was opened on the primary', async () => {
    const demoted = await startPostgres()
    onTestFinished(() => demoted.stop())
    const { log } = await openStore(newPool(demoted.url), {})
    const [folder] = await sql(demoted.url, 'SHOW data_directory')
    await sql(demoted.url, `COPY (SELECT) TO '${folder}/standby.signal'`)
    await demoted.restart()
    expect(await refusals(demoted.url, {})).toEqual(both(/read-only replica/))
    const refusal = { unchanged: true, message: expect.stringContaining('needs a writable primary') }
    await expect(positions(log, stream('a'))).rejects.toMatchObject(refusal)
    await expect(log.append([append(stream('a'), 1)])).rejects.toMatchObject(refusal)
  })
})
