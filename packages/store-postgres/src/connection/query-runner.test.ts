import { expect, test } from 'vitest'
import { FakePool } from '../testing/fake-pool.ts'
import { MAX_WAITING_CALLS, QueryRunner, type Statement } from './query-runner.ts'

const failure = (fields: object) => Object.assign(new Error('it failed'), fields)
const lockTimeout = failure({ severity: 'ERROR', code: '55P03', routine: 'ProcessInterrupts' })
const lost = new Error('Connection terminated unexpectedly')
const run = (pool: FakePool, effect: Statement['effect']) => new QueryRunner(pool).run({ text: '', effect }, 10)

test.for([
  ['an ordinary error', lockTimeout, true],
  ['a translated error', failure({ severity: 'FEHLER', code: '55P03', routine: 'ProcessInterrupts' }), true],
  ['a socket error whose code looks like a SQLSTATE', failure({ code: 'EPIPE' }), false],
  ['a cancellation', failure({ severity: 'ERROR', code: '57014', routine: 'ProcessInterrupts' }), false],
  ['a fatal error', failure({ severity: 'FATAL', code: '25P03', routine: 'ProcessInterrupts' }), false],
  ["a pooler's error", failure({ severity: 'ERROR', code: '08P01' }), false],
  ['a lost connection', lost, false],
  ['silence', 'silence', false],
] as const)('a write that meets %s is not repeated, and says whether it is certain', async ([, answer, unchanged]) => {
  const pool = new FakePool([answer, 'rows'])
  await expect(run(pool, 'write')).rejects.toMatchObject({ name: 'StoreError', unchanged })
  expect(pool.releases).toEqual(['destroyed'])
})

test('a read that loses its connection is repeated once', async () => {
  expect(await run(new FakePool([lost, 'rows']), 'read')).toEqual([['row']])
  await expect(run(new FakePool([lost, lost, 'rows']), 'read')).rejects.toMatchObject({ unchanged: true })
})

test('a repeated write stays doubtful even if its second try surely failed', async () => {
  await expect(run(new FakePool([lost, lockTimeout]), 'repeatable-write')).rejects.toMatchObject({ unchanged: false })
})

test('calls that get no connection are unchanged, and past the bound they are refused', async () => {
  const runner = new QueryRunner(Object.assign(new FakePool(), { full: true }))
  const write = () => runner.run({ text: '', effect: 'write' }, 1).catch((error: unknown) => error)
  const errors = await Promise.all(Array.from({ length: MAX_WAITING_CALLS + 1 }, write))
  expect(errors.slice(-2)).toMatchObject([
    { unchanged: true, message: expect.stringContaining('no connection within 1 ms') },
    { unchanged: true, message: expect.stringContaining('already waiting') },
  ])
})
