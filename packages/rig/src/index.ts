export { startPgBouncer } from './pgbouncer.ts'
export { startPostgres, testDatabase, type Database, type PostgresServer, type ShutdownMode } from './postgres.ts'
export { pgBouncerAvailability, postgresAvailability, type Availability } from './programs.ts'
export { startProxy, type FaultProxy } from './proxy.ts'
