import { joinCluster, type Cluster, type ClusterNode, type ClusterStatus, type NodeOptions } from '@wow/cluster-core'
import { nodeOptionsShape, parseOptions, quote } from '@wow/cluster-core/toolkit'
import type { Aggregate, Schemas, SomeAggregate } from './aggregate.ts'
import { Kernel, type KernelStatus } from './kernel.ts'
import { kernelOptionsSchema, type KernelOptions, type KernelSettings } from './options.ts'
import { AggregateRef, type Ref } from './ref.ts'

export type NodeStatus = ClusterStatus & KernelStatus

export interface WowNode extends ClusterNode {
  /** Throws if the aggregate is not among this node's. */
  ref<State, Commands extends Schemas, Events extends Schemas, Decide>(
    aggregate: Aggregate<State, Commands, Events, Decide>,
    id: string,
  ): Ref<State, Commands, Decide>
  status(): NodeStatus
}

/** Starts a node that runs the given aggregates. A start that fails leaves nothing open. */
export async function createNode(options: KernelOptions): Promise<WowNode> {
  const settings = parseOptions('createNode', kernelOptionsSchema, options)
  const kernel = new Kernel(settings)
  await settings.store.log.open()
  const cluster = await join(settings, kernel).catch(async (error: unknown) => {
    await kernel.stop()
    throw error
  })
  return {
    id: cluster.id,
    address: cluster.address,
    ref: ((aggregate: SomeAggregate, id: string) => {
      if (kernel.has(aggregate?.context, aggregate?.name)) return new AggregateRef(cluster, aggregate, id)
      const given = quote(aggregate?.name ?? aggregate)
      throw new TypeError(`ref: the first argument must be an aggregate that was given to createNode, not ${given}`)
    }) as unknown as WowNode['ref'],
    status() {
      const status = cluster.status()
      return { ...status, problems: status.problems.concat(kernel.problem ?? []), ...kernel.status() }
    },
    async stop() {
      await cluster.stop()
      await kernel.stop()
    },
  }
}

function join(settings: KernelSettings, kernel: Kernel): Promise<Cluster> {
  const shared = Object.entries(settings).filter(([name]) => Object.hasOwn(nodeOptionsShape, name))
  return joinCluster({
    ...(Object.fromEntries(shared) as unknown as NodeOptions),
    contexts: kernel.contexts,
    leases: settings.store.leases,
    whenOwnerAway: settings.whenOwnerAway,
    execute: (command, context) => kernel.execute(command, context),
    onAcquire: (lease) => kernel.gainPartition(lease),
    onRelease: (lease) => kernel.losePartition(lease),
    onStop: () => kernel.stop(),
  })
}
