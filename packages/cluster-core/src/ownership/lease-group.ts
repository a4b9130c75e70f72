import type { Lease, Member, Routes } from '../ports/lease-store.ts'
import type { Runtime } from '../runtime.ts'
import type { CutOffWatch } from './cut-off-watch.ts'
import type { LeaseClient } from './lease-client.ts'
import { RouteTable } from './route-table.ts'
import { Tenure } from './tenure.ts'

/** How long the next owner keeps a command waiting for the lease. */
export const LEASE_WAIT_MS = 150

/** The partitions of one context: those that this node holds, and the routes to the others. */
export class LeaseGroup {
  readonly routes: RouteTable
  readonly #tenures = new Map<number, Tenure>()
  readonly #lifecycles = new Set<Promise<void>>()
  readonly #leaseWaiters = new Map<number, Set<() => void>>()
  /** By partition, the hooks of a tenure that has ended, for as long as they run. */
  readonly #runningHooks = new Map<number, Promise<void>>()
  #leaving = false

  constructor(
    private readonly runtime: Runtime,
    private readonly store: LeaseClient,
    private readonly watch: CutOffWatch,
    readonly context: string,
  ) {
    this.routes = new RouteTable(context)
  }

  /** This node alone is cut off from the store, so it leaves all of this context's commands to the other members. */
  get isSuspended(): boolean {
    return this.watch.isCutOff && this.routes.hasMemberBesides(this.runtime.node)
  }

  /** The tenure under which a command may run now, if there is one. */
  accepting(partition: number): Tenure | undefined {
    const tenure = this.#tenures.get(partition)
    return tenure?.accepts(this.runtime.clock.now()) && !this.isSuspended ? tenure : undefined
  }

  forwardTarget(partition: number): Member | undefined {
    return this.routes.target(partition, this.runtime.node)
  }

  isHandingOff(partition: number): boolean {
    return this.#leaving || this.#tenures.get(partition)?.ending === true
  }

  isAboutToAcquire(partition: number): boolean {
    const planned = this.routes.plannedOwner(partition) === this.runtime.node
    return planned && !this.isHandingOff(partition) && this.store.problems.length === 0
  }

  /** This node is about to acquire the partition, and there is no current holder to forward to. */
  isNextOwner(partition: number): boolean {
    return this.forwardTarget(partition)?.node === this.runtime.node && this.isAboutToAcquire(partition)
  }

  /** Resolves when the partition accepts commands, or at the given time. */
  whenAccepting(partition: number, until: number): Promise<void> {
    const { deadlines } = this.runtime
    const waiters = this.#leaseWaiters.get(partition) ?? new Set()
    this.#leaseWaiters.set(partition, waiters)
    return new Promise((resolve) => {
      const wake = (): void => {
        waiters.delete(wake)
        deadlines.cancel(deadline)
        resolve()
      }
      const deadline = deadlines.add(until, wake)
      waiters.add(wake)
    })
  }

  /** The tenures that must be renewed, including those being handed off. */
  get tenures(): Tenure[] {
    return [...this.#tenures.values()].filter((tenure) => !tenure.lost)
  }

  get held(): number[] {
    return [...this.#tenures.keys()].filter((partition) => this.accepting(partition)).sort((a, b) => a - b)
  }

  get problems(): string[] {
    const hookProblem = this.tenures.find((tenure) => tenure.problem)?.problem
    if (hookProblem) return [hookProblem]
    if (this.isSuspended)
      return [
        `This node leaves the commands of "${this.context}" to the others until it reaches the lease store again.`,
      ]
    const hasShare = this.routes.partitions.some(
      (partition) => this.routes.plannedOwner(partition) === this.runtime.node,
    )
    if (!hasShare || this.#leaving || this.held.length > 0) return []
    return [`This node accepts none of its partitions of "${this.context}" yet.`]
  }

  /** Starts the hand-offs that the routes call for, and returns the partitions that this node should acquire now. */
  reconcile(routes: Routes, partitions: number): number[] {
    const { node } = this.runtime
    this.routes.update(routes, partitions)
    return this.routes.partitions.filter((partition) => {
      const tenure = this.#tenures.get(partition)
      const lease = this.routes.lease(partition)
      const wanted = this.routes.plannedOwner(partition) === node && !this.#leaving
      if (tenure) {
        if (lease && lease.epoch > tenure.lease.epoch && !tenure.ending)
          tenure.lose('it has since been acquired under a higher epoch')
        else if (!wanted) tenure.giveUp()
        return false
      }
      // A lease in this node's name without a tenure: it expired here, or the reply to its acquisition was lost.
      if (lease?.node === node && !wanted)
        void this.store.release({ context: this.context, partition, epoch: lease.epoch })
      return wanted && (lease === undefined || lease.node === node)
    })
  }

  async acquire(partitions: readonly number[]): Promise<void> {
    const issuedAt = this.runtime.clock.now()
    for (const lease of await this.store.acquire(this.context, partitions)) this.#begin(lease, issuedAt)
  }

  /** Resolves when every acquired partition accepts commands, or at the given time. */
  async prepared(until: number): Promise<void> {
    const preparing = [...this.#tenures.keys()].filter((partition) => !this.accepting(partition))
    await Promise.all(preparing.map((partition) => this.whenAccepting(partition, until)))
  }

  /** Hands off every partition. A slow hand-off does not delay the others. */
  async leave(): Promise<void> {
    this.#leaving = true
    for (const tenure of this.#tenures.values()) tenure.giveUp()
    await Promise.all(this.#lifecycles)
  }

  #begin(lease: Lease, issuedAt: number): void {
    if (this.#leaving) return void this.store.release(lease)
    const tenure = new Tenure(this.runtime, lease)
    tenure.extend(issuedAt)
    this.#tenures.set(lease.partition, tenure)
    const lifecycle = this.#runLifecycle(tenure).then(() => void this.#lifecycles.delete(lifecycle))
    this.#lifecycles.add(lifecycle)
  }

  async #runLifecycle(tenure: Tenure): Promise<void> {
    const { partition } = tenure.lease
    await tenure.serve(this.#runningHooks.get(partition), () =>
      this.#leaseWaiters.get(partition)?.forEach((wake) => wake()),
    )
    // If earlier hooks are still running, this tenure has called none.
    if (!this.#runningHooks.has(partition)) {
      const ended = tenure.hooksEnded!.then(() => void this.#runningHooks.delete(partition))
      this.#runningHooks.set(partition, ended)
    }
    const wasLost = tenure.lost
    tenure.retire()
    if (!wasLost) await this.store.release(tenure.lease)
    this.#tenures.delete(partition)
  }
}
