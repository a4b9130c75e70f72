export type { PgPool } from './connection/pg.ts'
export { migrationSql, postgresStore, type PostgresStore } from './postgres-store.ts'
export type { PostgresStoreOptions } from './settings.ts'
export type { PostgresConnection, PostgresQuery, PostgresResult } from './transactions/postgres-connection.ts'
