import { httpChannel } from '@wow/channel-http'
import { startConsole, type RunningConsole } from '@wow/console'
import { createClient } from '@wow/kernel'
import { account, balancesIn, transfers } from 'bank'
import type { Stage } from './stage.ts'
import { databaseAt, SERVICE } from './store.ts'

/** On a client in the demo's own process, so that it outlives whichever node is killed. */
export async function openConsole({ location, secret }: Stage): Promise<RunningConsole> {
  const { database, end } = await databaseAt(location)
  const closers = [end]
  async function stop(): Promise<void> {
    for (const close of closers.splice(0).reverse()) await close()
  }
  try {
    // The nodes print the same warnings, and the page shows the client's problems.
    const logger = { info() {}, warn() {}, error() {} }
    const { store } = database
    const client = await createClient({
      service: SERVICE,
      aggregates: [account],
      // A client runs none of them, but needs their definitions for the console's actions.
      subscriptions: [balancesIn(database), transfers],
      store,
      channel: httpChannel({ secret }),
      logger,
    })
    closers.push(client.stop)
    const running = await startConsole(client, { printUrl: false, authorizeAction: () => true })
    closers.push(running.stop)
    return { url: running.url, stop }
  } catch (error) {
    await stop()
    throw error
  }
}
