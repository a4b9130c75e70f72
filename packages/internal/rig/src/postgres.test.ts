import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import pg from 'pg'
import { expect, onTestFinished, test, vi } from 'vitest'
import { pgBouncerAvailability, postgresAvailability, startPgBouncer, startPostgres, startReplica } from './index.ts'

async function ask(url: string, sql: string) {
  const client = new pg.Client(url)
  await client.connect()
  return (await client.query({ text: sql, rowMode: 'array' }).finally(() => client.end())).rows[0]
}

test('a server is durable, asks for its password, and is gone after stop', async ({ skip }) => {
  const { skip: reason } = postgresAvailability()
  skip(reason !== undefined, reason)
  const server = await startPostgres()
  onTestFinished(server.stop)
  const settings = "select current_setting('fsync'), current_setting('server_encoding')"
  expect(await ask(server.url, settings)).toEqual(['on', 'UTF8'])
  await expect(ask(server.url.replace('@', 'x@'), 'select')).rejects.toThrow('password')

  await ask(server.url, 'create table kept as select 7')
  await server.shutDown('immediate')
  await expect(ask(server.url, 'select')).rejects.toThrow('ECONNREFUSED')
  await server.start()
  await server.restart()
  expect(await ask(server.url, 'table kept')).toEqual([7])

  const [data] = (await ask(server.url, 'show data_directory'))!
  await server.stop()
  expect(existsSync(dirname(data))).toBe(false)
})

test('quick servers run without fsync, and share no data', async ({ skip }) => {
  const { skip: reason } = postgresAvailability()
  skip(reason !== undefined, reason)
  vi.stubEnv('WOW_QUICK_POSTGRES', '1')
  onTestFinished(() => void vi.unstubAllEnvs())
  const first = await startPostgres()
  onTestFinished(first.stop)
  await ask(first.url, 'create table kept as select 7')
  const second = await startPostgres()
  onTestFinished(second.stop)
  expect(await ask(second.url, "select current_setting('fsync'), to_regclass('kept')")).toEqual(['off', null])
})

test.for(['ends', 'SIGINT', 'SIGKILL'] as const)('a server goes with its parent: %s', async (how, { skip }) => {
  const { skip: reason } = postgresAvailability()
  skip(reason !== undefined, reason)
  const script = `const { startPostgres } = await import(${JSON.stringify(new URL('index.ts', import.meta.url))})
    console.log((await startPostgres()).url)
    process.stdin.resume()`
  const parent = spawn(process.execPath, ['--input-type=module', '-e', script], { detached: true })
  onTestFinished(() => void parent.kill('SIGKILL'))
  const url = String(await once(parent.stdout, 'data')).trim()
  const [data] = (await ask(url, 'show data_directory'))!
  if (how === 'ends') parent.stdin.end()
  else process.kill(-parent.pid!, how)
  await expect.poll(() => existsSync(dirname(data))).toBe(false)
  await expect(ask(url, 'select')).rejects.toThrow('ECONNREFUSED')
})

test('a promoted replica has what it had caught up with, and nothing from after a pause', async ({ skip }) => {
  const { skip: reason } = postgresAvailability()
  skip(reason !== undefined, reason)
  const primary = await startPostgres()
  onTestFinished(primary.stop)
  const replica = await startReplica(primary)
  onTestFinished(replica.stop)
  await ask(primary.url, 'create table kept as select 1 as n')
  await replica.catchUp()
  replica.pause()
  await ask(primary.url, 'insert into kept values (10)')
  await replica.promote()
  await ask(replica.url, 'insert into kept values (100)')
  expect(await ask(replica.url, 'select sum(n)::int from kept')).toEqual([101])
})

test('a commit waits for a synchronous replica that is paused', async ({ skip }) => {
  const { skip: reason } = postgresAvailability()
  skip(reason !== undefined, reason)
  const primary = await startPostgres()
  onTestFinished(primary.stop)
  const replica = await startReplica(primary, { synchronous: true })
  onTestFinished(replica.stop)
  replica.pause()
  const committing = ask(primary.url, 'create table kept as select 1')
  const waiting = "select count(*)::int from pg_stat_activity where wait_event = 'SyncRep'"
  await expect.poll(() => ask(primary.url, waiting)).toEqual([1])
  replica.resume()
  await committing
})

test('PgBouncer lets two open clients share one server connection', async ({ skip }) => {
  const { skip: reason } = pgBouncerAvailability()
  skip(reason !== undefined, reason)
  const server = await startPostgres()
  onTestFinished(server.stop)
  const bouncer = await startPgBouncer(server.url)
  onTestFinished(bouncer.stop)
  const first = new pg.Client(bouncer.url)
  await first.connect()
  onTestFinished(() => first.end())
  const { rows } = await first.query('select pg_backend_pid() as pid')
  expect(await ask(bouncer.url, 'select pg_backend_pid()')).toEqual([rows[0].pid])
})
