import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { httpChannel } from '@wow/channel-http'
import { onTestFinished } from 'vitest'
import { bankApp, bankNode, sqliteDatabase, type Database } from '../index.ts'

export async function temporarySqlite(): Promise<() => Promise<Database>> {
  const folder = await mkdtemp(join(tmpdir(), 'wow-bank-'))
  onTestFinished(() => rm(folder, { recursive: true }))
  return () => sqliteDatabase(join(folder, 'bank.db'))
}

/** One node and its API, until the test ends. Default: on a new SQLite file. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- the answers are whatever JSON the API gives
export async function openBank(openDatabase?: () => Promise<Database>) {
  const database = await (openDatabase ?? (await temporarySqlite()))()
  const node = await bankNode(database, { channel: httpChannel() })
  const app = bankApp(node, database.listBalances)
  const url = await app.listen({ host: '127.0.0.1', port: 0 })
  onTestFinished(() => app.close().then(node.stop))
  async function request(path: string, init?: RequestInit) {
    const response = await fetch(url + path, init)
    return { http: response.status, retryAfter: response.headers.get('retry-after'), ...(await response.json()) }
  }
  const post = (path: string, body: unknown, headers: Record<string, string> = {}) =>
    request(`/accounts/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: Buffer.from(typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body)),
    })
  return { node, url, app, request, post }
}
