import { execFile } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { testAccount } from './kernel/testing/account.ts'

const SCRIPT = `
import { httpChannel } from '@wow/channel-http'
import { createClient } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { testAccount } from './kernel/testing/account.ts'

const { aggregate } = testAccount()
const client = await createClient({ service: 'bank', aggregates: [aggregate], store: sqliteStore(process.argv[1]), channel: httpChannel() })
const { code } = await client.ref(aggregate, 'alice').send('deposit', { amount: 5 })
const listens = process.getActiveResourcesInfo().includes('TCPServerWrap')
await client.stop()
console.log(JSON.stringify({ code, listens, timers: process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout') }))
`

test('a script sends one command to a node in another process, opens no port, and exits by itself', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wow-client-'))
  const file = join(folder, 'bank.db')
  const { aggregate, decisions } = testAccount()
  const node = await createNode({
    service: 'bank',
    aggregates: [aggregate],
    store: sqliteStore(file),
    channel: httpChannel(),
  })
  onTestFinished(() => node.stop().then(() => rmSync(folder, { recursive: true })))
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', SCRIPT, file], {
    cwd: import.meta.dirname,
  })
  expect(JSON.parse(stdout)).toEqual({ code: 'OK', listens: false, timers: [] })
  expect(decisions).toHaveLength(1)
})
