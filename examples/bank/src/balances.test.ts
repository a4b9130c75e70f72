import { randomUUID } from 'node:crypto'
import { postgresAvailability, startPostgres, type PostgresServer } from '@wow/rig'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { openPool, postgresDatabase } from './index.ts'
import { openBank, temporarySqlite } from './testing/open-bank.ts'

let server: PostgresServer | undefined
afterAll(() => server?.stop())

async function temporaryPostgres() {
  server ??= await startPostgres()
  const [pool, schema] = [openPool(server.url), `Bank "${randomUUID()}"`]
  onTestFinished(() => pool.end())
  return () => postgresDatabase(pool, schema)
}

const databases = [
  { name: 'SQLite', create: temporarySqlite, skip: undefined },
  { name: 'PostgreSQL', create: temporaryPostgres, skip: postgresAvailability().skip },
]

for (const { name, create, skip } of databases) {
  describe.skipIf(skip)(`on ${name}`, () => {
    test('the list shows a write at once, on any node, and a repeat only once', async () => {
      const database = await create()
      const [one, other] = await Promise.all([openBank(database), openBank(database)])
      for (let round = 1; round <= 10; round++) {
        const deposit = () => one.post('al/deposit', { amount: 7 }, { 'idempotency-key': `pay-${round}` })
        expect([await deposit(), await deposit()]).toMatchObject([{ handled: true }, { handled: true }])
        await other.post('al/withdraw', { amount: 2 })
        expect((await one.request('/accounts')).accounts).toEqual([{ id: 'al', balance: 5 * round }])
      }
    })

    test('the pages give each account once, in the order of its bytes', async () => {
      const { post, request } = await openBank(await create())
      const ids = ['"{a,b}\\', "'; --", '007', 'NULL', 'Zoë & co', 'al']
      for (const id of ids.toReversed()) await post(`${encodeURIComponent(id)}/deposit`, { amount: 1 })
      const first = await request('/accounts?limit=3')
      const second = await request(first.next)
      expect([...first.accounts, ...second.accounts]).toEqual(ids.map((id) => ({ id, balance: 1 })))
      expect(second.next).toBeNull()
    })

    test('transfers and refunds reach the list, and a rebuild gives the same list', async () => {
      const { node, post, request } = await openBank(await create())
      const list = async () => (await request('/accounts')).accounts
      await post('al/deposit', { amount: 100 })
      await post('full/deposit', { amount: Number.MAX_SAFE_INTEGER })
      await post('al/transfer', { to: 'bo', amount: 30 })
      await post('al/transfer', { to: 'full', amount: 50 })
      const expected = [
        { id: 'al', balance: 70 },
        { id: 'bo', balance: 30 },
        { id: 'full', balance: Number.MAX_SAFE_INTEGER },
      ]
      await expect.poll(list).toEqual(expected)

      await node.subscription('balances').rebuild()
      await expect.poll(() => node.subscription('balances').status()).toMatchObject({ lag: 0 })
      expect(await list()).toEqual(expected)
    })
  })
}

test.for(['limit=0', 'limit=1001', 'limit=ten', 'after=%00', 'page=2'])('?%s is a bad request', async (query) => {
  const { request } = await openBank()
  const detail = expect.stringContaining(query.split('=')[0]!)
  expect(await request(`/accounts?${query}`)).toMatchObject({ http: 400, code: 'INVALID', detail })
})
