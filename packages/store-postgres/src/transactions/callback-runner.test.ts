import { EventEmitter } from 'node:events'
import { expect, test, vi } from 'vitest'
import { CallbackRunner } from './callback-runner.ts'

test('a client whose connection cannot be watched is not given to the callback', async () => {
  const nativeClient = Object.assign(new EventEmitter(), { query() {}, release() {} })
  const run = vi.fn()
  const end = await new CallbackRunner(nativeClient, { timeoutMs: 1000, silenceMs: 1000 }).run({ run, timeoutMs: 1000 })
  expect(end).toMatchObject({ failure: { error: { message: expect.stringContaining('pg.native') } } })
  expect(run).not.toHaveBeenCalled()
})
