import { httpChannel } from '@wow/channel-http'
import { bankApp } from './app.ts'
import type { Database } from './database/database.ts'
import { openPool } from './database/pool.ts'
import { postgresDatabase } from './database/postgres.ts'
import { sqliteDatabase } from './database/sqlite.ts'
import { readEnvironment, type Environment } from './environment.ts'
import { bankNode } from './node.ts'

/** Longer than a command's wait, so that only a stalled client is cut off. */
const HTTP_DRAIN_MS = 15_000

function openDatabase({ DATABASE_URL, DATABASE_SCHEMA, BANK_FILE }: Environment): Promise<Database> {
  if (DATABASE_URL === undefined) return sqliteDatabase(BANK_FILE)
  return postgresDatabase(openPool(DATABASE_URL), DATABASE_SCHEMA)
}

async function main(): Promise<void> {
  const env = readEnvironment()
  const stopRequested = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve))

  const database = await openDatabase(env)
  const node = await bankNode(database, {
    channel: httpChannel({
      host: env.INTERNAL_HOST,
      port: env.INTERNAL_PORT,
      advertise: env.INTERNAL_ADVERTISE,
      secret: env.INTERNAL_SECRET,
    }),
  })
  try {
    const app = bankApp(node, database.listBalances)
    console.log(`The bank listens on ${await app.listen({ host: env.HOST, port: env.PORT })}`)
    await stopRequested
    // HTTP stops first, since the requests that are still open need the node.
    setTimeout(() => app.server.closeAllConnections(), HTTP_DRAIN_MS).unref()
    await app.close()
  } finally {
    await node.stop()
  }
}

await main().catch((error: Error) => {
  console.error(error.message)
  process.exitCode = 1
})
