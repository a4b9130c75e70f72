import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { onTestFinished } from 'vitest'
import { SILENT } from './database.ts'
import { SERVICE } from './requests.ts'

type NodeOptions = Parameters<typeof createNode>[0]

/** A node on real sockets, with eight partitions, that stops after the test. */
export async function startNode(options: Pick<NodeOptions, 'aggregates' | 'store'> & Partial<NodeOptions>) {
  const node = await createNode({ service: SERVICE, channel: httpChannel(), partitions: 8, logger: SILENT, ...options })
  onTestFinished(() => node.stop())
  return node
}
