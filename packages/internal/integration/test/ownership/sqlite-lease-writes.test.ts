import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { sqliteStore } from '@wow/store-sqlite'
import { expect, onTestFinished, test } from 'vitest'

const service = 'shop'
const ttlMs = 600_000
const member = { node: 'a', address: 'a:1', contexts: ['bank'], leaving: false, metadata: { text: 'm'.repeat(20_000) } }

/** A copy of the released file, with a connection such as a running node of that release has. */
function formatOne() {
  const folder = mkdtempSync(join(tmpdir(), 'wow-leases-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'shop.db')
  copyFileSync(new URL('../promises/stored/1.0.0/shop.sqlite', import.meta.url), path)
  const database = new DatabaseSync(path)
  onTestFinished(() => database.close())
  return { path, database }
}

async function open(path: string) {
  const { leases } = sqliteStore(path)
  await leases.open()
  onTestFinished(() => leases.close())
  return leases
}

test('under an open snapshot a renewal adds one page to the WAL, however many leases and however much metadata', async () => {
  const { path, database } = formatOne()
  const store = await open(path)
  const partitions = Array.from({ length: 256 }, (_, partition) => partition)
  const leases = await store.acquire({ service, node: 'a', context: 'bank', partitions, ttlMs })
  await store.renew({ service, member, leases, ttlMs })
  database.exec('BEGIN; SELECT * FROM wow_leases')
  const before = statSync(`${path}-wal`).size
  for (let renewal = 1; renewal <= 10; renewal++)
    expect(await store.renew({ service, member, leases, ttlMs: ttlMs + renewal })).toHaveLength(256)
  const frameBytes = 24 + 4096
  expect(statSync(`${path}-wal`).size - before).toBe(10 * frameBytes)
})

test('format 1 keeps its members, leases and epochs, and its nodes can neither renew nor read the routes', async () => {
  const { path, database } = formatOne()
  const expiresAt = Date.now() + ttlMs
  const putMember = database.prepare(`
    REPLACE INTO wow_lease_members (service, node, expires_at, address, leaving, contexts, metadata)
    VALUES ('shop', 'a', ${expiresAt}, 'a:1', 0, '["bank"]', '${JSON.stringify(member.metadata)}')`)
  const readMembers = database.prepare('SELECT node, address FROM wow_lease_members')
  putMember.run()
  database.exec(
    `UPDATE wow_leases SET epoch = 7; UPDATE wow_leases SET node = 'a', expires_at = ${expiresAt} WHERE partition = 0 AND context = 'bank'`,
  )

  const store = await open(path)
  expect(database.prepare('SELECT version FROM wow_lease_format').all()).toMatchObject([{ version: 2 }])
  expect(await store.routes(service)).toMatchObject({
    members: [member],
    leases: [{ node: 'a', partition: 0, epoch: 7 }],
  })
  expect(await store.fixPartitions(service, 256)).toBe(8)
  expect(await store.acquire({ service, node: 'b', context: 'bank', partitions: [0, 1], ttlMs })).toEqual([
    { context: 'bank', partition: 1, epoch: 8 },
  ])
  expect(() => putMember.run()).toThrow('address')
  expect(() => readMembers.all()).toThrow('address')
})
