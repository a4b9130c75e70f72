import type { Cluster } from '@wow/cluster-core'
import type { Stream } from './event-log.ts'

/** The kernel's way to the cluster, which exists only once the kernel can run its commands. Earlier signals are lost. */
export class Peers {
  #cluster: Cluster | undefined

  get self(): string | undefined {
    return this.#cluster?.id
  }

  attach(cluster: Cluster): void {
    this.#cluster = cluster
  }

  knows(node: string): boolean {
    return this.#cluster?.hasMember(node) === true
  }

  signal(node: string, signal: object): void {
    this.#cluster?.signal(node, signal)
  }

  signalOwner({ context, partition }: Stream, signal: object): void {
    const owner = this.#cluster?.ownerOf(context, partition)
    if (owner !== undefined) this.signal(owner, signal)
  }
}
