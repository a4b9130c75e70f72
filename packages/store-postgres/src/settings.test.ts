import pg from 'pg'
import { expect, test } from 'vitest'
import { postgresStore } from './index.ts'

test.for([
  [null, 'options: Invalid input: expected object'],
  [{ shema: 'a' }, 'unknown option "shema"'],
  [{ schema: '' }, 'options.schema: '],
  [{ schema: 'a\0' }, 'options.schema: '],
  [{ schema: 'é'.repeat(32) }, 'options.schema: must be a name of 1 to 63 bytes'],
  [{ migrate: 'no' }, 'options.migrate: '],
  [{ readOnly: 1 }, 'options.readOnly: '],
  [{ readOnly: true, migrate: true }, 'options.migrate: cannot be true'],
  [{ queryTimeoutMs: 0 }, 'options.queryTimeoutMs: '],
  [{ queryTimeoutMs: Infinity }, 'options.queryTimeoutMs: '],
  [{ leaseTimeoutMs: NaN }, 'options.leaseTimeoutMs: '],
] as const)('the options %j are refused', ([options, message]) => {
  expect(() => postgresStore(new pg.Pool(), options as never)).toThrow(message)
})

test('what is no pool is refused without being shown', () => {
  for (const given of ['postgres://me:secret@127.0.0.1/db', new pg.Client({ password: 'secret' }), undefined]) {
    expect(() => postgresStore(given as never)).toThrow(/^postgresStore: the first argument must be a pool(?!.*secret)/)
  }
})

test('a connection string among the options is refused without being shown', () => {
  const url = `postgres://me:secret@127.0.0.1/${'d'.repeat(63)}`
  for (const options of [url, { schema: url }, { migrate: url }, { queryTimeoutMs: url }, { connectionString: url }]) {
    expect(() => postgresStore(new pg.Pool(), options as never)).toThrow(/^postgresStore: (?!.*secret)/)
  }
})

test('a store that is not open refuses calls without touching the pool', async () => {
  const pool = new pg.Pool()
  await expect(postgresStore(pool).leases.routes('bank')).rejects.toThrow('the lease store is not open')
  expect(pool.totalCount).toBe(0)
})
