import { EventEmitter } from 'node:events'
import { expect, test, vi } from 'vitest'
import { Loan } from './loan.ts'

test('a client whose connection cannot be watched is not lent', async () => {
  const nativeClient = Object.assign(new EventEmitter(), { query() {}, release() {} })
  const run = vi.fn()
  const end = await new Loan(nativeClient, { timeoutMs: 1000, silenceMs: 1000 }).run({ run, timeoutMs: 1000 })
  expect(end).toMatchObject({ failure: { error: { message: expect.stringContaining('pg.native') } } })
  expect(run).not.toHaveBeenCalled()
})
