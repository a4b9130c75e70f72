import pg from 'pg'
import { expect, test } from 'vitest'
import { postgresStore } from './index.ts'

test.for([
  [null, 'options must be an object'],
  [{ shema: 'a' }, 'unknown option "shema"'],
  [{ schema: '' }, 'options.schema must be'],
  [{ schema: 'a\0' }, 'options.schema must be'],
  [{ schema: 'é'.repeat(32) }, 'options.schema must be a name of 1 to 63 bytes'],
  [{ migrate: 'no' }, 'options.migrate must be'],
  [{ readOnly: 1 }, 'options.readOnly must be'],
  [{ readOnly: true, migrate: true }, 'options.migrate cannot be true'],
  [{ queryTimeoutMs: 0 }, 'options.queryTimeoutMs must be'],
  [{ queryTimeoutMs: Infinity }, 'options.queryTimeoutMs must be'],
  [{ leaseTimeoutMs: NaN }, 'options.leaseTimeoutMs must be'],
] as const)('the options %j are refused', ([options, message]) => {
  expect(() => postgresStore(new pg.Pool(), options as never)).toThrow(message)
})

test('what is no pool is refused without being shown', () => {
  for (const given of ['postgres://me:secret@127.0.0.1/db', new pg.Client({ password: 'secret' }), undefined]) {
    expect(() => postgresStore(given as never)).toThrow(/^postgresStore: the first argument must be a pool(?!.*secret)/)
  }
})

test('a store that is not open refuses calls without touching the pool', async () => {
  const pool = new pg.Pool()
  await expect(postgresStore(pool).leases.routes('bank')).rejects.toThrow('the lease store is not open')
  expect(pool.totalCount).toBe(0)
})
