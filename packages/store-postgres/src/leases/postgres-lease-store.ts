import type { AcquireRequest, Lease, LeaseStore, Member, ReleaseRequest, RenewRequest, Routes } from '@wow/cluster-core'
import type { PgPool } from '../connection/pg.ts'
import { dedicatedSource } from '../connection/source.ts'
import { RoutineCaller } from '../routine-caller.ts'
import type { Settings } from '../settings.ts'
import { bigintArray, integerArray, textArray } from '../sql/arrays.ts'
import { leaseFormat } from './lease-format.ts'

interface StoredRoutes {
  readonly members: readonly { readonly member: string; readonly expiresInMs: number }[]
  readonly leases: Routes['leases']
}

export class PostgresLeaseStore implements LeaseStore {
  readonly #routines: RoutineCaller

  constructor(
    pool: PgPool,
    private readonly settings: Settings,
  ) {
    this.#routines = new RoutineCaller({
      format: leaseFormat,
      settings,
      timeoutMs: settings.leaseTimeoutMs,
      writes: 'repeatable-write',
      connect: () => dedicatedSource(pool, settings.leaseTimeoutMs),
    })
  }

  open(): Promise<void> {
    return this.#routines.open()
  }

  fixPartitions(service: string, partitions: number): Promise<number> {
    return this.#routines.write('wow_lease_fix_partitions', [service, partitions])
  }

  async renew({ service, member, leases, ttlMs }: RenewRequest): Promise<Lease[]> {
    // All calls share one connection. If it goes silent, it must be replaced while the leases still last.
    const { isLeaseTimeoutGiven, leaseTimeoutMs } = this.settings
    if (!isLeaseTimeoutGiven) this.#routines.timeoutMs = Math.min(leaseTimeoutMs, ttlMs / 2)
    const values = [service, member.node, ...leaseArrays(leases), JSON.stringify(member), ttlMs]
    return this.#routines.write('wow_lease_renew', values)
  }

  async acquire({ service, node, context, partitions, ttlMs }: AcquireRequest): Promise<Lease[]> {
    return this.#routines.write('wow_lease_acquire', [service, node, context, integerArray(partitions), ttlMs])
  }

  async release({ service, node, leases }: ReleaseRequest): Promise<void> {
    await this.#routines.write('wow_lease_release', [service, node, ...leaseArrays(leases)])
  }

  async leave(service: string, node: string): Promise<void> {
    await this.#routines.write('wow_lease_leave', [service, node])
  }

  async routes(service: string): Promise<Routes> {
    const [stored] = await this.#routines.readJson<StoredRoutes>('wow_lease_routes', [service])
    const members = stored!.members.map(({ member, expiresInMs }) => ({
      ...(JSON.parse(member) as Member),
      expiresInMs,
    }))
    return { members, leases: stored!.leases }
  }

  close(): Promise<void> {
    return this.#routines.close()
  }
}

function leaseArrays(leases: readonly Lease[]): Buffer[] {
  return [
    textArray(leases.map(({ context }) => context)),
    integerArray(leases.map(({ partition }) => partition)),
    bigintArray(leases.map(({ epoch }) => epoch)),
  ]
}
