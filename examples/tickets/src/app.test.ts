import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { expect, onTestFinished, test } from 'vitest'
import { ticketsApp } from './app.ts'
import { buyer } from './buyer.ts'
import { show } from './show.ts'

async function openApp() {
  const folder = mkdtempSync(join(tmpdir(), 'wow-tickets-test-'))
  const store = sqliteStore(join(folder, 'tickets.db'))
  const node = await createNode({ service: 'tickets', aggregates: [show, buyer], store, channel: httpChannel() })
  onTestFinished(() => node.stop().then(() => rmSync(folder, { recursive: true })))
  return { node, app: ticketsApp(node, show) }
}

test('a look-up that fails has the status that a command would have', async () => {
  const { node, app } = await openApp()
  async function lookUp(order: string) {
    const response = await app.inject(`/shows/gala/orders/${order}`)
    return { http: response.statusCode, ...response.json<object>() }
  }
  expect(await lookUp('first')).toMatchObject({ http: 200, answer: 'not-found' })
  expect(await lookUp('a%00')).toMatchObject({ http: 400, code: 'INVALID', message: expect.stringContaining('NUL') })
  await node.stop()
  expect(await lookUp('first')).toMatchObject({ http: 503, status: 'not-executed' })
})

test('a body that is not UTF-8 is a bad request, and stores no garbled name', async () => {
  const { node, app } = await openApp()
  const contact = { name: 'Zoë', email: 'zoe@example.com' }
  const signUp = (encoding: BufferEncoding) =>
    app.inject({
      method: 'PUT',
      url: '/buyers/b1',
      headers: { 'content-type': 'application/json' },
      body: Buffer.from(JSON.stringify(contact), encoding),
    })
  const refused = await signUp('latin1')
  expect([refused.statusCode, refused.body]).toEqual([400, expect.stringContaining('UTF-8')])
  expect((await signUp('utf8')).statusCode).toBe(200)
  expect((await node.ref(buyer, 'b1').read()).state).toEqual(contact)
})
