import { peersOf, type ClusterPeers } from './cluster-peers.ts'
import { inspect, type ClusterView } from './insight/inspect.ts'
import { clientOptionsSchema, type ClusterClientOptions } from './options.ts'
import { parseOptions } from './parse-options.ts'
import { Sender, type CommandSender } from './sender.ts'
import type { ClientStatus } from './status.ts'

export interface ClusterClient<Value = unknown> extends CommandSender<Value>, ClusterPeers {
  status(): ClientStatus
  /** Asks each member for a report, like `inspect` on a node. */
  inspect(): Promise<ClusterView>
  /** Waits for the open commands, and frees every socket and timer. It may be called twice. */
  stop(): Promise<void>
}

/** Sends commands to a cluster without joining it: it holds no lease, listens on no port and runs nothing. */
export async function connectCluster<Value = unknown>(options: ClusterClientOptions): Promise<ClusterClient<Value>> {
  const settings = parseOptions('connectCluster', clientOptionsSchema, options)
  // The real partition count is read from the members.
  const sender = new Sender({ ...settings, partitions: 1, localContexts: [], metadata: {} })
  const { ownership, gateway, runtime } = sender
  sender.openChannel()
  try {
    await ownership.observe()
  } catch (error) {
    await sender.close()
    throw error
  }
  let stopping: Promise<void> | undefined
  const stop = async (): Promise<void> => {
    gateway.stop()
    await runtime.deadlines.within(runtime.clock.now() + settings.drainTimeoutMs, gateway.budget.emptied())
    await sender.close()
  }
  const status = (): ClientStatus =>
    sender.status(gateway.isStopping ? ['The client is stopping, or has stopped.'] : ownership.problems)
  return {
    ...sender.facade<Value>(),
    ...peersOf(runtime, ownership),
    status,
    inspect: () => inspect(runtime, ownership, () => status().problems),
    stop: () => (stopping ??= stop()),
  }
}
