import { sqliteStore } from '@wow/store-sqlite'
import { countOnTwoNodes } from './counters.ts'

await countOnTwoNodes(() => sqliteStore(process.env.DATABASE!))
