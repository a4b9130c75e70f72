import { httpChannel } from '@wow/channel-http'
import { createNode, type Store } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import { sqliteStore } from '@wow/store-sqlite'
import { account } from './account.ts'
import { bankApp } from './app.ts'
import { readEnvironment, type Environment } from './environment.ts'
import { openPool } from './pool.ts'

/** Longer than a command's wait, so that only a stalled client is cut off. */
const HTTP_DRAIN_MS = 15_000

function storeOf({ DATABASE_URL, DATABASE_SCHEMA, BANK_FILE }: Environment): Store {
  if (DATABASE_URL === undefined) return sqliteStore(BANK_FILE)
  return postgresStore(openPool(DATABASE_URL), { schema: DATABASE_SCHEMA })
}

async function main(): Promise<void> {
  const env = readEnvironment()
  const stopRequested = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve))

  const node = await createNode({
    service: 'bank',
    aggregates: [account],
    store: storeOf(env),
    channel: httpChannel({
      host: env.INTERNAL_HOST,
      port: env.INTERNAL_PORT,
      advertise: env.INTERNAL_ADVERTISE,
      secret: env.INTERNAL_SECRET,
    }),
  })
  try {
    const app = bankApp(node)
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
