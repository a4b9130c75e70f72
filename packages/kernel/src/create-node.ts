import { joinCluster, type Cluster, type ClusterNode, type ClusterStatus, type NodeOptions } from '@wow/cluster-core'
import { nodeOptionsShape, parseOptions, quote } from '@wow/cluster-core/toolkit'
import type { Aggregate, Schemas, SomeAggregate } from './aggregate.ts'
import { Kernel, type KernelStatus } from './kernel.ts'
import { kernelOptionsSchema, type KernelOptions, type KernelSettings } from './options.ts'
import { AggregateRef, type Ref } from './ref.ts'
import { problemsOf } from './subscriptions/status.ts'
import { controlOf, type SubscriptionControl } from './subscriptions/subscription-control.ts'
import type { Subscription } from './subscriptions/subscription.ts'

export type NodeStatus = ClusterStatus & KernelStatus

export interface WowNode extends ClusterNode {
  /** Throws if the aggregate is not among this node's. */
  ref<State, Commands extends Schemas, Events extends Schemas, Decide>(
    aggregate: Aggregate<State, Commands, Events, Decide>,
    id: string,
  ): Ref<State, Commands, Decide>
  /** Throws if the subscription is not among this node's. */
  subscription(subscription: Subscription | string): SubscriptionControl
  status(): NodeStatus
}

/** Starts a node that runs the given aggregates. A start that fails leaves nothing open. */
export async function createNode(options: KernelOptions): Promise<WowNode> {
  const settings = parseOptions('createNode', kernelOptionsSchema, options)
  const ref = (aggregate: SomeAggregate, id: string): AggregateRef => {
    if (kernel.has(aggregate?.context, aggregate?.name)) return new AggregateRef(cluster, kernel.waits, aggregate, id)
    const given = quote(aggregate?.name ?? aggregate)
    throw new TypeError(`ref: the first argument must be an aggregate that was given to createNode, not ${given}`)
  }
  const kernel: Kernel = new Kernel(settings, ref)
  await settings.store.log.open()
  const cluster = await join(settings, kernel).catch(async (error: unknown) => {
    await kernel.stop()
    throw error
  })
  kernel.peers.attach(cluster)
  kernel.subscriptions.start()
  return {
    id: cluster.id,
    address: cluster.address,
    ref: ref as unknown as WowNode['ref'],
    subscription(given) {
      const name = (given as Subscription | undefined)?.name ?? (given as string)
      const subscriber = kernel.subscriptions.byName.get(name)
      if (subscriber) return controlOf(subscriber)
      throw new TypeError(`subscription: ${quote(name)} is not among the subscriptions that were given to createNode`)
    },
    status() {
      const [status, own] = [cluster.status(), kernel.status()]
      const problems = status.problems.concat(kernel.problem ?? [], own.subscriptions.flatMap(problemsOf))
      return { ...status, problems, ...own }
    },
    async stop() {
      kernel.subscriptions.expectStop()
      await cluster.stop()
      await kernel.stop()
    },
  }
}

async function join(settings: KernelSettings, kernel: Kernel): Promise<Cluster> {
  await kernel.subscriptions.register()
  const shared = Object.entries(settings).filter(([name]) => Object.hasOwn(nodeOptionsShape, name))
  return joinCluster({
    ...(Object.fromEntries(shared) as unknown as NodeOptions),
    contexts: kernel.contexts,
    leases: settings.store.leases,
    whenOwnerAway: settings.whenOwnerAway,
    execute: (command, context) => kernel.execute(command, context),
    onAcquire: (lease) => kernel.gainPartition(lease),
    onRelease: (lease) => kernel.losePartition(lease),
    onSignal: (signal) => kernel.onSignal(signal),
    onStop: () => kernel.stop(),
  })
}
