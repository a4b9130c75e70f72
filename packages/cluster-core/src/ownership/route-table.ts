import type { Member, Routes } from '../ports/lease-store.ts'
import { planOwners } from './assignment.ts'
import { isolatedAmong } from './reachability.ts'

type HeldLease = Routes['leases'][number]

/** One context's partitions as last read from the store: who holds each, and who should. */
export class RouteTable {
  #members = new Map<string, Member>()
  #leases: (HeldLease | undefined)[] = []
  #plan: (string | undefined)[] = []
  #isolated: string[] = []
  /** By partition, the epoch of a holder that has refused it. */
  readonly #refusedAtEpoch = new Map<number, number>()

  constructor(private readonly context: string) {}

  update({ members, leases }: Routes, partitions: number): void {
    const sharing = members.filter((member) => member.contexts.includes(this.context))
    this.#members = new Map(sharing.map((member) => [member.node, member]))
    this.#leases = Array<undefined>(partitions).fill(undefined)
    for (const lease of leases) if (lease.context === this.context) this.#leases[lease.partition] = lease
    const candidates = sharing.filter((member) => !member.leaving)
    this.#isolated = isolatedAmong(candidates)
    this.#plan = planOwners(
      candidates.map((member) => member.node).filter((node) => !this.isIsolated(node)),
      this.#leases.map((lease) => lease?.node),
    )
  }

  /** Every partition number. Empty before the first update. */
  get partitions(): number[] {
    return [...this.#plan.keys()]
  }

  get settled(): boolean {
    return this.#plan.every((owner, partition) => owner !== undefined && owner === this.#leases[partition]?.node)
  }

  /** The plan gives this member no partitions, since no peer can reach it. */
  isIsolated(node: string): boolean {
    return this.#isolated.includes(node)
  }

  hasMemberBesides(node: string): boolean {
    return this.#members.size > Number(this.#members.has(node))
  }

  lease(partition: number): HeldLease | undefined {
    return this.#leases[partition]
  }

  plannedOwner(partition: number): string | undefined {
    return this.#plan[partition]
  }

  /** Where the partition's commands should go: to its holder, or to the next owner once the holder is giving it up. */
  target(partition: number, self: string): Member | undefined {
    const lease = this.#leases[partition]
    const holder = lease && this.#members.get(lease.node)
    const planned = this.#plan[partition]
    if (holder && holder.node === planned) return holder
    // A node asks only about partitions that it does not accept, so if it is the holder, it is handing off.
    if (holder && holder.node !== self && !holder.leaving && this.#refusedAtEpoch.get(partition) !== lease.epoch)
      return holder
    return planned === undefined ? undefined : this.#members.get(planned)
  }

  noteRefusal(partition: number, node: string): void {
    const lease = this.#leases[partition]
    if (lease?.node === node) this.#refusedAtEpoch.set(partition, lease.epoch)
  }
}
