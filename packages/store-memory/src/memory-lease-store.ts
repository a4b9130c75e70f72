import type {
  AcquireRequest,
  Clock,
  Lease,
  LeaseStore,
  Member,
  ReleaseRequest,
  RenewRequest,
  Routes,
} from '@wow/cluster-core'
import { parseFrozen } from '@wow/cluster-core/toolkit'
import { entryOf } from './maps.ts'

interface MemberRow {
  readonly json: string
  /** A frozen copy, so that no caller can change what the store holds. */
  readonly member: Member
  readonly expiresAt: number
}

interface LeaseRow {
  /** Undefined once released. The row stays, for its epoch. */
  node: string | undefined
  epoch: number
  expiresAt: number
}

interface Service {
  partitions?: number
  readonly members: Map<string, MemberRow>
  /** By context, then partition. */
  readonly leases: Map<string, Map<number, LeaseRow>>
}

/** No method awaits anything, which makes each one atomic. */
export class MemoryLeaseStore implements LeaseStore {
  readonly #services = new Map<string, Service>()

  constructor(private readonly clock: Clock) {}

  /** There is nothing to open or close: the data lives as long as this object. */
  async open(): Promise<void> {}

  async close(): Promise<void> {}

  async fixPartitions(service: string, partitions: number): Promise<number> {
    return (this.#service(service).partitions ??= partitions)
  }

  async renew({ service, member, leases, ttlMs }: RenewRequest): Promise<Lease[]> {
    const now = this.clock.now()
    const { members } = this.#service(service)
    const [json, earlier] = [JSON.stringify(member), members.get(member.node)]
    const copy = earlier?.json === json ? earlier.member : (parseFrozen(json) as Member)
    members.set(member.node, { json, member: copy, expiresAt: now + ttlMs })
    for (const [node, row] of members) if (row.expiresAt <= now) members.delete(node)
    const renewed: Lease[] = []
    for (const lease of leases) {
      const row = this.#heldRow(service, member.node, lease)
      if (row === undefined) continue
      row.expiresAt = now + ttlMs
      renewed.push({ context: lease.context, partition: lease.partition, epoch: row.epoch })
    }
    return renewed
  }

  async acquire({ service, node, context, partitions, ttlMs }: AcquireRequest): Promise<Lease[]> {
    const now = this.clock.now()
    const rows = entryOf(this.#service(service).leases, context, () => new Map())
    const acquired: Lease[] = []
    for (const partition of new Set(partitions)) {
      const row = rows.get(partition)
      if (row?.node !== undefined && row.node !== node && row.expiresAt > now) continue
      const epoch = (row?.epoch ?? 0) + 1
      rows.set(partition, { node, epoch, expiresAt: now + ttlMs })
      acquired.push({ context, partition, epoch })
    }
    return acquired
  }

  async release({ service, node, leases }: ReleaseRequest): Promise<void> {
    for (const lease of leases) {
      const row = this.#heldRow(service, node, lease)
      if (row !== undefined) row.node = undefined
    }
  }

  async leave(service: string, node: string): Promise<void> {
    this.#service(service).members.delete(node)
  }

  async routes(service: string): Promise<Routes> {
    const now = this.clock.now()
    const stored = this.#service(service)
    const members = [...stored.members.values()]
      .filter(({ expiresAt }) => expiresAt > now)
      .map(({ member, expiresAt }) => ({ ...member, expiresInMs: expiresAt - now }))
    const leases: Routes['leases'][number][] = []
    for (const [context, rows] of stored.leases) {
      for (const [partition, { node, epoch, expiresAt }] of rows) {
        if (node === undefined || expiresAt <= now) continue
        leases.push({ context, partition, epoch, node, expiresInMs: expiresAt - now })
      }
    }
    return { members, leases }
  }

  #service(name: string): Service {
    return entryOf(this.#services, name, () => ({ members: new Map(), leases: new Map() }))
  }

  #heldRow(service: string, node: string, { context, partition, epoch }: Lease): LeaseRow | undefined {
    const row = this.#service(service).leases.get(context)?.get(partition)
    return row?.node === node && row.epoch === epoch ? row : undefined
  }
}
