import { postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import { countOnTwoNodes } from './counters.ts'

const pool = new pg.Pool({ connectionString: process.env.DATABASE })
await countOnTwoNodes(() => postgresStore(pool))
await pool.end()
