// Writes the shop's data with today's code into a new folder beside this file. It needs PostgreSQL and pg_dump.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { createNode, type Store } from '@wow/kernel'
import { startPostgres } from '@wow/rig'
import { postgresStore } from '@wow/store-postgres'
import { sqliteStore } from '@wow/store-sqlite'
import pg from 'pg'
import { account, firstAccount, meter, nodeOptions, note, ODD_ID, ODD_TEXTS, openShop, TICKS } from './shop.ts'

async function fill(store: () => Store): Promise<void> {
  const first = await createNode({ ...nodeOptions(store()), aggregates: [firstAccount] })
  await first.ref(firstAccount, 'ada').send('deposit', { euros: 5 }, { requestId: 'a1', meta: { by: 'teller' } })
  await first.stop()

  const { node } = await openShop(store(), { failOn: 'stuck' })
  const ada = node.ref(account, 'ada')
  await ada.send('credit', { cents: 50 }, { requestId: 'a2' })
  await ada.send('debit', { cents: 9000 }, { requestId: 'a3' })
  await ada.send('debit', { cents: 100 }, { requestId: 'a4' })
  await ada.send('audit', undefined, { requestId: 'a5' })
  for (let tick = 1; tick <= TICKS; tick++)
    await node.ref(meter, 'm').send('tick', undefined, { requestId: `t${tick}` })

  const waitFor = ['index', 'royalties']
  for (const [place, text] of ODD_TEXTS.entries())
    await node.ref(note, ODD_ID).send('write', text, { requestId: ODD_ID + place, meta: { text }, waitFor })
  await node.ref(note, 'gone').send('write', 'A secret', { requestId: 'g1', meta: { by: 'Eve' }, waitFor })
  await node.ref(note, 'gone').erase({ meta: { ticket: '7' }, waitFor })
  for (const text of ['one', 'two']) await node.ref(note, 'stuck').send('write', text, { requestId: text, waitFor })
  await node.ref(note, 'stuck').send('write', 'three', { requestId: 'three', waitFor: ['royalties'] })
  await node.stop()

  // No subscription runs here, so this note lies past the stored checkpoints.
  const last = await createNode({ ...nodeOptions(store()), aggregates: [note] })
  await last.ref(note, 'late').send('write', 'Not yet handled', { requestId: 'l1' })
  await last.stop()
}

const name = process.argv[2]
assert(name, 'Give the name of the new folder, such as the version that is about to be released.')
const folder = join(import.meta.dirname, name)
// This fails if the folder exists: what has been stored is never made again.
mkdirSync(folder)

const file = join(folder, 'shop.sqlite')
await fill(() => sqliteStore(file))
const database = new DatabaseSync(file)
database.exec('VACUUM')
database.close()

const server = await startPostgres()
const pool = new pg.Pool({ connectionString: server.url })
try {
  await fill(() => postgresStore(pool, { schema: 'shop' }))
  const options = ['--schema=shop', '--no-owner', '--no-privileges', '--rows-per-insert=1000']
  const dump = execFileSync('pg_dump', [...options, server.url], { encoding: 'utf8' })
  // Without psql's own commands, any client can load it.
  writeFileSync(join(folder, 'shop.sql'), dump.replaceAll(/^\\(un)?restrict .*\n/gm, ''))
} finally {
  await pool.end()
  await server.stop()
}
