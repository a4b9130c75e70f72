import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { Agent, request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'

let folder: string
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'wow-bank-'))))
afterEach(() => rmSync(folder, { recursive: true, maxRetries: 3 }))

function startBank(env: Record<string, string> = {}, nodeFlags: string[] = []) {
  // Under --watch the bank is a grandchild, which only a signal to the whole group reaches.
  const detached = nodeFlags.includes('--watch')
  const child = spawn(process.execPath, [...nodeFlags, join(import.meta.dirname, 'main.ts')], {
    detached,
    env: { PORT: '0', BANK_FILE: join(folder, 'bank.db'), NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE, ...env },
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const ended = once(child, 'close').then(([code]) => ({ code, output }))
  onTestFinished(async () => {
    if (child.exitCode === null && child.signalCode === null)
      process.kill(detached ? -child.pid! : child.pid!, 'SIGKILL')
    await ended
  })
  async function url(restarts = 0) {
    const find = () => output.match(/(?<=listens on )http:\/\/127\.0\.0\.1:\d+/g)?.[restarts]
    await expect.poll(find).toBeDefined()
    return find()!
  }
  return { child, ended, url, output: () => output }
}

test.for(['SIGTERM', 'SIGINT'] as const)(
  'on %s it answers the open request, exits, and keeps the money',
  async (signal) => {
    const bank = startBank()
    const url = await bank.url()
    const agent = new Agent({ keepAlive: true })
    const open = request(`${url}/accounts/al/deposit`, {
      method: 'POST',
      agent,
      headers: { expect: '100-continue', 'content-type': 'application/json' },
    })
    await once(open, 'continue')

    bank.child.kill(signal)
    await expect.poll(() => fetch(`${url}/ready`).catch(() => 'refused')).toBe('refused')
    const [response] = await once(open.end('{"amount":5}'), 'response')
    expect(await json(response)).toMatchObject({ outcome: 'committed' })
    expect(await bank.ended).toMatchObject({ code: 0 })

    const balance = await fetch(`${await startBank().url()}/accounts/al`)
    expect(await balance.json()).toMatchObject({ view: { balance: 5 } })
  },
)

test('under node --watch an edit stops it cleanly, and the next start serves a waited command', async () => {
  const edited = join(folder, 'edited.cjs')
  writeFileSync(edited, `process.on('exit', (code) => console.log('Exited with', code))\n`)
  const bank = startBank({}, ['--watch', '--require', edited])
  async function deposit(url: string, key: string) {
    const init = {
      method: 'POST',
      headers: { 'idempotency-key': key, 'content-type': 'application/json' },
      body: '{"amount":5}',
    }
    return (await fetch(`${url}/accounts/al/deposit`, init)).json()
  }
  expect(await deposit(await bank.url(), 'before')).toMatchObject({ outcome: 'committed', handled: true })

  appendFileSync(edited, '// An edit.\n')
  const url = await bank.url(1)
  expect(bank.output()).toContain('Exited with 0')
  expect(await deposit(url, 'after')).toMatchObject({ value: { balance: 10 }, handled: true })
  expect(await deposit(url, 'before')).toMatchObject({ value: { balance: 5 }, duplicate: true, handled: true })
  expect(await (await fetch(`${url}/accounts`)).json()).toMatchObject({ accounts: [{ id: 'al', balance: 10 }] })
})

test.for([
  [{ DATABASE_URL: '' }, /empty.*DATABASE_URL/s],
  [{ BANK_FILE: '' }, /empty.*BANK_FILE/s],
  [{ INTERNAL_HOST: '0.0.0.0' }, /secret.*advertise/s],
  [{ INTERNAL_ADVERTISE: 'http://localhost' }, /advertise/],
  [{ INTERNAL_SECRET: 'two words' }, /secret/],
] as const)('%o ends it with the cause', async ([env, cause]) => {
  expect(await startBank(env).ended).toEqual({ code: 1, output: expect.stringMatching(cause) })
})

test('a port in use ends it with the cause', async () => {
  const { port } = new URL(await startBank().url())
  expect(await startBank({ PORT: port }).ended).toEqual({ code: 1, output: expect.stringContaining('EADDRINUSE') })
})

test.for(['http', '', '70000'])('the port "%s" ends it with the cause', async (PORT) => {
  expect(await startBank({ PORT }).ended).toEqual({ code: 1, output: expect.stringMatching(/port number.*PORT/s) })
})

test('a file that is no database ends it with the cause', async () => {
  writeFileSync(join(folder, 'bank.db'), 'Dear diary. '.repeat(100))
  expect(await startBank().ended).toEqual({ code: 1, output: expect.stringMatching(/bank\.db.*database/s) })
})
