import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { sqliteStore } from '@wow/store-sqlite'
import { z } from 'zod'
import { account } from './account.ts'
import { bankApp } from './app.ts'

/** Longer than a command's wait, so that only a stalled client is cut off. */
const HTTP_DRAIN_MS = 15_000

const NOT_A_PORT = 'must be a port number from 0 to 65535'
const port = z.string().trim().regex(/^\d+$/, NOT_A_PORT).transform(Number).pipe(z.int().max(65_535, NOT_A_PORT))

const environment = z.object({
  PORT: port.default(3000),
  INTERNAL_PORT: port.default(0),
  BANK_FILE: z.string().default('bank.db'),
})

async function main(): Promise<void> {
  const { data: env, error } = environment.safeParse(process.env)
  if (error) throw new Error(z.prettifyError(error))
  const stopRequested = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve))

  const node = await createNode({
    service: 'bank',
    aggregates: [account],
    store: sqliteStore(env.BANK_FILE),
    channel: httpChannel({ port: env.INTERNAL_PORT }),
  })
  try {
    const app = bankApp(node)
    console.log(`The bank listens on ${await app.listen({ host: '127.0.0.1', port: env.PORT })}`)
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
