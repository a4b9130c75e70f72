import type { Lease, LeaseStore, Member, Routes } from '@wow/cluster-core'

type LeaseCheck = (given: { store: LeaseStore; service: string; client: LeaseClient }) => Promise<void>

export type LeaseChecks = Readonly<Record<string, LeaseCheck>>

export const LONG_TTL_MS = 600_000

export function member(node: string, changes: Partial<Member> = {}): Member {
  return { node, address: '127.0.0.1:7000', contexts: ['bank'], leaving: false, metadata: {}, ...changes }
}

/** One service's calls, with defaults for what a check does not care about, and with sorted answers. */
export class LeaseClient {
  constructor(
    private readonly store: LeaseStore,
    private readonly service: string,
    private readonly context = 'bank',
  ) {}

  async acquire(node: string, partitions: readonly number[], ttlMs = LONG_TTL_MS): Promise<Lease[]> {
    const { service, context } = this
    return sortLeases(await this.store.acquire({ service, context, node, partitions, ttlMs }))
  }

  async renew(who: string | Member, leases: readonly Lease[] = [], ttlMs = LONG_TTL_MS): Promise<Lease[]> {
    const renewing = typeof who === 'string' ? member(who) : who
    return sortLeases(await this.store.renew({ service: this.service, member: renewing, leases, ttlMs }))
  }

  release(node: string, leases: readonly Lease[]): Promise<void> {
    return this.store.release({ service: this.service, node, leases })
  }

  async leases(): Promise<Routes['leases']> {
    return sortLeases((await this.store.routes(this.service)).leases)
  }

  /** The node of each live lease, in order of context and partition. */
  async holders(): Promise<string[]> {
    return (await this.leases()).map(({ node }) => node)
  }

  async members(): Promise<Routes['members']> {
    return (await this.store.routes(this.service)).members.toSorted((a, b) => compareText(a.node, b.node))
  }

  async nodes(): Promise<string[]> {
    return (await this.members()).map(({ node }) => node)
  }
}

function sortLeases<T extends Lease>(leases: readonly T[]): T[] {
  return leases.toSorted((a, b) => compareText(a.context, b.context) || a.partition - b.partition)
}

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b)
}
