export type { SqliteStoreOptions } from './settings.ts'
export { sqliteStore, type SqliteStore } from './sqlite-store.ts'
