import { postgresAvailability, startPostgres } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { collect } from '../kernel/testing/bank.ts'
import { startBankNode } from './testing/bank-node.ts'
import { changeUrl, forSuite, newPool, openStore, sql, suite, uniqueName } from './testing/database.ts'
import { append, KEY, moves, positions, range, stream } from './testing/requests.ts'

const alice = stream('alice')

suite('a PostgreSQL server that allows no more connections', postgresAvailability(), () => {
  const server = forSuite(async () => {
    const started = await startPostgres()
    await sql(started.url, 'ALTER SYSTEM SET max_connections = 15')
    await started.restart()
    return started
  })
  const run = (text: string) => sql(server().url, text)

  /** A role with a database of the same name, since no limit binds a superuser. */
  async function newTenant() {
    const name = uniqueName()
    await run(`CREATE USER ${name} PASSWORD 'secret'`)
    await run(`CREATE DATABASE ${name} OWNER ${name}`)
    const url = changeUrl(server().url, { username: name, password: 'secret', pathname: name })
    return { name, url, pool: newPool(url, { idleTimeoutMillis: 0 }) }
  }

  async function takeFreeConnections(url: string) {
    const clients = range(15).map(() => new pg.Client(url))
    onTestFinished(async () => void (await Promise.all(clients.map((client) => client.end()))))
    const refusals = []
    for (const client of clients) refusals.push(await client.connect().catch((error: unknown) => error))
    expect(refusals.at(-1)).toMatchObject({ code: '53300' })
  }

  test.for<[string, (name: string, url: string) => Promise<unknown>]>([
    ['max_connections', (_name, url) => takeFreeConnections(url)],
    ["the role's limit", (name) => run(`ALTER USER ${name} CONNECTION LIMIT 1`)],
    ["the database's limit", (name) => run(`ALTER DATABASE ${name} CONNECTION LIMIT 1`)],
  ])('at %s, commands use the connections that the pool has', async ([, reachLimit]) => {
    const { name, url, pool } = await newTenant()
    const { account } = await startBankNode(postgresStore(pool))
    await reachLimit(name, url)
    const connect = vi.spyOn(pg.Client.prototype, 'connect')
    onTestFinished(() => connect.mockRestore())
    const startedAt = performance.now()
    const codes = new Set<string>()
    await Promise.all(
      range(40).map(async (caller) => {
        for (const round of range(25)) {
          const ref = account(`${caller}-${round}`)
          codes.add((await ref.send('deposit', { amount: 1 })).code)
          // Unlike commands, these are not batched, so the callers fall out of step and need many connections.
          await collect(ref.history()).catch(({ code }) => codes.add(code))
        }
      }),
    )
    expect([...codes]).toEqual(['OK'])
    // One for each call that was under way at the first refusal, and then two a second.
    expect(connect.mock.calls.length).toBeGreaterThan(0)
    expect(connect.mock.calls.length).toBeLessThanOrEqual(40 + (performance.now() - startedAt) / 500)
  })

  test('a call that gets no connection names the limit, and the pool grows again when it is lifted', async () => {
    const { name, pool } = await newTenant()
    const { log } = await openStore(pool, { queryTimeoutMs: 2000 })
    await run(`ALTER USER ${name} CONNECTION LIMIT 1`)
    const taken = await pool.connect()
    onTestFinished(() => taken.release())
    const refused = { unchanged: true, message: expect.stringMatching(/no connection within.*too many connections/) }
    await expect(log.append([append(alice, 1)])).rejects.toMatchObject(refused)
    await run(`ALTER USER ${name} CONNECTION LIMIT -1`)
    expect(await positions(log, alice)).toEqual([])
  })

  test("handlers' transactions take half of the connections that there are, and appends go on", async () => {
    const { name, pool } = await newTenant()
    const { log } = await openStore(pool, {})
    await log.checkpoints.register(KEY, { partitions: 4, from: 'start' })
    await run(`ALTER USER ${name} CONNECTION LIMIT 3`)
    await Promise.all(range(3).map(() => positions(log, alice)))
    const gate = Promise.withResolvers<void>()
    onTestFinished(() => gate.resolve())
    const write = vi.fn(() => gate.promise)
    const commits = range(4).map((n) => log.checkpoints.commit(KEY, moves([n]), { run: write, timeoutMs: 20_000 }))
    await expect.poll(() => write.mock.calls).toHaveLength(1)
    expect(await log.append([append(alice, 1)])).toEqual([1])
    gate.resolve()
    expect(await Promise.all(commits)).toEqual(Array(4).fill('committed'))
  })
})
