import { connectCluster, type ClientStatus, type ClusterView, type SenderOptions } from '@wow/cluster-core'
import { parseOptions, senderOptionsShape } from '@wow/cluster-core/toolkit'
import { callerOf, type Caller } from './caller/caller.ts'
import type { KernelStatus } from './kernel.ts'
import { closeLog, logAccess } from './log/log-access.ts'
import { clientOptionsSchema, contextsOf, pickOptions, type ClientOptions } from './options.ts'
import { ableMembers } from './revisions/published-code.ts'
import { Waits } from './waits/waits.ts'

export interface WowClient extends Caller {
  /** Unique to this start. */
  readonly id: string
  status(): ClientStatus
  /** As a node's. */
  inspect(): Promise<ClusterView<KernelStatus>>
  /** Waits for the open calls, up to `drainTimeoutMs`, and frees every socket and timer. It may be called twice. */
  stop(): Promise<void>
}

/** Sends, reads and waits as a node does, but holds no lease, listens on no port and runs none of the aggregates' code. */
export async function createClient(options: ClientOptions): Promise<WowClient> {
  const settings = parseOptions('createClient', clientOptionsSchema, options)
  const access = logAccess(settings)
  await settings.store.log.open()
  const cluster = await connectCluster({
    ...pickOptions<SenderOptions>(settings, senderOptionsShape),
    contexts: contextsOf(settings),
    leases: settings.store.leases,
    substitutes: ableMembers,
  }).catch(async (error: unknown) => {
    await closeLog(access)
    throw error
  })
  const waits = new Waits(access)
  let stopping: Promise<void> | undefined
  const stop = async (): Promise<void> => {
    const drainedBy = access.clock.now() + settings.drainTimeoutMs
    await cluster.stop()
    await waits.drain(drainedBy)
    await closeLog(access)
  }
  return {
    id: cluster.id,
    ...callerOf({ access, cluster, waits }),
    status() {
      const status = cluster.status()
      return { ...status, problems: status.problems.concat(access.calls.problem ?? []) }
    },
    inspect: () => cluster.inspect() as Promise<ClusterView<KernelStatus>>,
    stop: () => (stopping ??= stop()),
  }
}
