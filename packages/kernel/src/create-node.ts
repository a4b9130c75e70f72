import {
  joinCluster,
  type Cluster,
  type ClusterNode,
  type ClusterStatus,
  type ClusterView,
  type NodeOptions,
} from '@wow/cluster-core'
import { nodeOptionsShape, parseOptions } from '@wow/cluster-core/toolkit'
import type { SomeAggregate } from './aggregate.ts'
import type { AggregateRef } from './caller/aggregate-ref.ts'
import { callerOf, type Caller } from './caller/caller.ts'
import { Kernel, type KernelStatus } from './kernel.ts'
import { contextsOf, kernelOptionsSchema, pickOptions, type KernelOptions, type KernelSettings } from './options.ts'
import { ableMembers, publish } from './revisions/published-code.ts'
import { StoredKindsWatch } from './stored-kinds.ts'
import { coverageProblems } from './subscriptions/coverage.ts'

export type NodeStatus = ClusterStatus & KernelStatus

export interface WowNode extends ClusterNode, Caller {
  status(): NodeStatus
  inspect(): Promise<ClusterView<KernelStatus>>
}

/** Starts a node that runs the given aggregates. A start that fails leaves nothing open. */
export async function createNode(options: KernelOptions): Promise<WowNode> {
  const settings = parseOptions('createNode', kernelOptionsSchema, options)
  const ref = (aggregate: SomeAggregate, id: string): AggregateRef =>
    caller.ref(aggregate as never, id) as unknown as AggregateRef
  const kernel: Kernel = new Kernel(settings, ref)
  await settings.store.log.open()
  const storedKinds = new StoredKindsWatch(kernel.parts, settings)
  const cluster = await join(settings, kernel, storedKinds).catch(async (error: unknown) => {
    await kernel.stop()
    throw error
  })
  const { parts: access, waits, subscriptions } = kernel
  const caller: Caller = callerOf({
    access,
    cluster,
    waits,
    onControl: (name) => subscriptions.byName.get(name)!.poll(),
  })
  access.peers.attach(cluster)
  subscriptions.start()
  await storedKinds.watch(() => cluster.status().metadata)
  return {
    id: cluster.id,
    address: cluster.address,
    ...caller,
    status: () => cluster.status() as NodeStatus,
    inspect: () => cluster.inspect() as Promise<ClusterView<KernelStatus>>,
    async stop() {
      subscriptions.expectStop()
      await cluster.stop()
      await kernel.stop()
    },
  }
}

async function join(settings: KernelSettings, kernel: Kernel, storedKinds: StoredKindsWatch): Promise<Cluster> {
  await kernel.subscriptions.register()
  return joinCluster({
    ...pickOptions<NodeOptions>(settings, nodeOptionsShape),
    contexts: contextsOf(settings),
    leases: settings.store.leases,
    whenOwnerAway: settings.whenOwnerAway,
    metadata: { ...publish(settings.aggregates), subscriptions: settings.subscriptions.map(({ name }) => name) },
    substitutes: ableMembers,
    execute: (command, context) => kernel.execute(command, context),
    onAcquire: (lease) => kernel.gainPartition(lease),
    onRelease: (lease) => kernel.losePartition(lease),
    onSignal: (signal) => kernel.onSignal(signal),
    unfitness: () => kernel.health.unfitness,
    describe(status) {
      const own = kernel.status()
      return {
        ...own,
        problems: own.problems.concat(storedKinds.problems, coverageProblems(settings.subscriptions, status)),
      }
    },
    onStop: () => kernel.stop(),
  })
}
