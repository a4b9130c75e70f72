// The story of the run: the show opens, the crowd rushes in, its owner is killed, and the nodes are upgraded.
import { partitionOf } from '@wow/cluster-core'
import type { NodeStatus, WowClient } from '@wow/kernel'
import { count } from 'demo'
import type { Processes, Running, Setup } from '../processes/processes.ts'
import { firstShow } from '../processes/revisions.ts'
import { rush, type Order } from './crowd.ts'
import type { MockProvider } from './provider.ts'
import { SALE } from './terms.ts'
import { until } from './until.ts'

const DEFAULT_PARTITIONS = 256
const SHOW_KEY = { context: firstShow.context, aggregate: firstShow.name, id: SALE.showId }

export interface Stage extends Omit<Setup, 'revision'> {
  readonly processes: Processes
  readonly provider: MockProvider
  /** The run's own, beside the web tier's. */
  readonly client: WowClient
  readonly signal: AbortSignal
}

export async function runSale(stage: Stage): Promise<{ orders: Order[]; webUrl: string }> {
  const { processes, file, providerUrl, client, signal } = stage
  const nodes = await Promise.all([startNode(stage, 1), startNode(stage, 1)])
  const { report: webUrl } = await processes.start<string>('web', { file, providerUrl, revision: 1 })
  await until(() => nodes.every(({ report }) => report.settled && report.members.length === nodes.length), signal)
  console.log('Started two nodes and a web tier on one SQLite file, all at revision 1')

  const { seats, euros, showId, buyers } = SALE
  const opened = await client.ref(firstShow, showId).send('open', { seats, euros }, { retry: true })
  if (opened.status !== 'committed') throw new Error(`The show did not open: ${opened.message}`)
  console.log(`${count(buyers)} buyers are after ${seats} seats`)

  const [orders] = await Promise.all([rush(webUrl, signal), crashAndUpgrade(stage, nodes)])
  return { orders, webUrl }
}

async function crashAndUpgrade(stage: Stage, nodes: Running<NodeStatus>[]): Promise<void> {
  const { provider, signal } = stage
  // The worst moment: a card has been charged, and the node that asked for it has not heard so.
  const killed = Promise.withResolvers<Running<NodeStatus>>()
  provider.onCharged = () => {
    if (provider.charges.length === SALE.seats / 2) killed.resolve(killOwner(nodes, signal))
    if (provider.charges.length >= SALE.seats / 2) return killed.promise
  }
  const owner = await killed.promise
  console.log(`Killed the show's owner with SIGKILL, in the middle of charge ${SALE.seats / 2}`)
  await startNode(stage, 2)
  console.log('Its replacement runs revision 2')

  await nodes.find((node) => node !== owner)!.end('SIGTERM')
  await startNode(stage, 2)
  console.log('Upgraded the other node too. The web tier stays at revision 1')
}

async function killOwner(nodes: Running<NodeStatus>[], signal: AbortSignal): Promise<Running<NodeStatus>> {
  const partition = partitionOf(SHOW_KEY, DEFAULT_PARTITIONS)
  const owner = await until(
    () => nodes.find(({ report }) => report.held[SHOW_KEY.context]?.includes(partition)),
    signal,
  )
  await owner.end('SIGKILL')
  return owner
}

function startNode({ processes, file, providerUrl }: Stage, revision: 1 | 2): Promise<Running<NodeStatus>> {
  return processes.start('node', { file, providerUrl, revision })
}
