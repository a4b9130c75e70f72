import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { Agent, request } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'

let folder: string
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'wow-bank-'))))
afterEach(() => rmSync(folder, { recursive: true, maxRetries: 3 }))

function startBank(env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'main.ts')], {
    env: { PORT: '0', BANK_FILE: join(folder, 'bank.db'), ...env },
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const ended = once(child, 'close').then(([code]) => ({ code, output }))
  onTestFinished(async () => void (child.kill('SIGKILL') && (await ended)))
  async function url() {
    await expect.poll(() => output).toContain('listens on http://127.0.0.1:')
    return /http:\S+/.exec(output)![0]
  }
  return { child, ended, url }
}

test.for(['SIGTERM', 'SIGINT'] as const)(
  'on %s it answers the open request, exits, and keeps the money',
  async (signal) => {
    const bank = startBank()
    const url = await bank.url()
    const agent = new Agent({ keepAlive: true })
    const open = request(`${url}/accounts/al/deposit`, { method: 'POST', agent, headers: { expect: '100-continue' } })
    await once(open, 'continue')

    bank.child.kill(signal)
    await expect.poll(() => fetch(`${url}/ready`).catch(() => 'refused')).toBe('refused')
    const [response] = await once(open.end('{"amount":5}'), 'response')
    expect(await json(response)).toMatchObject({ status: 'committed' })
    expect(response.headers.connection).toBe('close')
    expect(await bank.ended).toMatchObject({ code: 0 })

    const balance = await fetch(`${await startBank().url()}/accounts/al`)
    expect(await balance.json()).toMatchObject({ balance: 5 })
  },
)

test.for([
  [{ DATABASE_URL: '' }, /empty.*DATABASE_URL/s],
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
