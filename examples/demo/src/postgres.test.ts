import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { postgresAvailability, startPostgres } from '@wow/rig'
import { openPool } from 'bank'
import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { NOTHING, startDemo } from './testing/demo-process.ts'

beforeEach(({ skip }) => {
  const { skip: reason } = postgresAvailability()
  skip(reason !== undefined, reason)
})

test('a run on a throwaway server passes the check and leaves nothing', { timeout: 90_000 }, async () => {
  const demo = startDemo(['--postgres', '--commands', '2000'], { PATH: process.env.PATH! })
  expect(await demo.ended).toEqual({ code: 0, output: expect.stringMatching(/on PostgreSQL.*Checked 2,000 stored/s) })
  expect(demo.leftovers()).toEqual(NOTHING)
})

test('on DATABASE_URL it drops its own schema, and never prints the password', async () => {
  const database = await startPostgres()
  const pool = openPool(database.url)
  onTestFinished(() => pool.end().then(database.stop))
  const schemas = async () => (await pool.query("select from pg_namespace where nspname like 'wow%'")).rowCount
  const { password } = new URL(database.url)

  const demo = startDemo(['--postgres', '--serve'], { DATABASE_URL: database.url })
  expect(await demo.printed('Ctrl-C')).not.toContain(password)
  expect(await schemas()).toBe(1)
  demo.signalGroup('SIGINT')
  expect(await demo.ended).toMatchObject({ code: 0 })
  expect(await schemas()).toBe(0)

  const refused = await startDemo(['--postgres'], { DATABASE_URL: database.url.replace('@', 'x@') }).ended
  expect(refused).toEqual({ code: 1, output: expect.stringMatching(/Cannot use PostgreSQL.*password authentication/) })
  expect(refused.output).not.toContain(password)
})

test('the bank, started by itself, keeps its money in DATABASE_URL and exits on SIGTERM', async () => {
  const database = await startPostgres()
  const pool = openPool(database.url)
  onTestFinished(() => pool.end().then(database.stop))
  const env = { PORT: '0', DATABASE_URL: database.url, DATABASE_SCHEMA: 'money', INTERNAL_SECRET: 'new, old' }

  for (const balance of [5, 10]) {
    const bank = spawn(process.execPath, [join(import.meta.dirname, '../../bank/src/main.ts')], { env })
    onTestFinished(() => void bank.kill('SIGKILL'))
    const url = /http:\S+/.exec(String(await once(bank.stdout, 'data')))![0]
    const response = await fetch(`${url}/accounts/al/deposit`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"amount":5}',
    })
    expect(await response.json()).toMatchObject({ value: { balance } })
    bank.kill('SIGTERM')
    expect(await once(bank, 'exit')).toEqual([0, null])
  }
  expect((await pool.query("select from pg_tables where schemaname = 'money'")).rowCount).toBeGreaterThan(0)
})
