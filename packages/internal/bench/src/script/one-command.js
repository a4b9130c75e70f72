// Plain JavaScript, as a deployed script is, so that its time does not include Node.js's type stripper.
import { httpChannel } from '@wow/channel-http'
import { createClient } from '@wow/kernel'
import { counter } from './counter.js'

const database = String(process.argv[2])
// It loads only the store that it uses.
const pool = database.startsWith('postgres:') && new (await import('pg')).Pool({ connectionString: database })
const store = pool
  ? (await import('@wow/store-postgres')).postgresStore(pool)
  : (await import('@wow/store-sqlite')).sqliteStore(database)

const client = await createClient({ service: 'bench', aggregates: [counter], store, channel: httpChannel() })
const result = await client.ref(counter, 'runs').send('add', 1)
await client.stop()
if (pool) await pool.end()
if (result.status !== 'committed') throw new Error(`${result.code}: ${result.message}`)
