// A throwaway marketplace of real processes, which ends with the test.
import { setTimeout as sleep } from 'node:timers/promises'
import { newPostgresStore, newSqliteStore } from 'demo'
import { onTestFailed, onTestFinished } from 'vitest'
import { ApiClient } from '../../dev/api-client.ts'
import { MockProvider, type Delay } from '../../dev/mock-provider.ts'
import { Processes, type NodeProcess } from '../../dev/processes.ts'

export const PATIENTLY = { timeout: 90_000, interval: 100 }

export type Stage = Awaited<ReturnType<typeof openStage>>

export async function openStage(kind: 'sqlite' | 'postgres', env: NodeJS.ProcessEnv, delay: Delay = () => sleep(50)) {
  const { location, discard } = kind === 'sqlite' ? newSqliteStore('marketplace.db') : await newPostgresStore()
  const provider = new MockProvider(delay)
  const providerUrl = await provider.listen()
  const output: string[] = []
  const { NODE_COMPILE_CACHE } = process.env
  const processes = new Processes(location, { NODE_COMPILE_CACHE, ...env }, (line) => output.push(line))
  onTestFailed(() => console.error(output.slice(-60).join('\n')))
  onTestFinished(async () => {
    await processes.killAll()
    provider.close()
    await discard()
  })
  await processes.migrate()

  // A node that has ended stays in here, as it does for a while in a load balancer.
  const nodes = new Map<string, NodeProcess>()
  return {
    location,
    provider,
    nodes,
    /** The name is in the path of each of its calls to the provider. */
    async startNode(name: string, preload?: URL) {
      const node = await processes.startNode({ preload, env: { PROVIDER_URL: `${providerUrl}/${name}` } })
      nodes.set(name, node)
      return node
    },
    clientOf: (tenant: string, login: string) =>
      new ApiClient(`${tenant}.${login}`, () => [...nodes.values()].map(({ url }) => url)),
  }
}
