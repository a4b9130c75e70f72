// A lease whose `expires_at` is null is attached: it expires with its holder's member row, and has expired if that row
// is gone. A renewal attaches the leases that it names and detaches the holder's others, so it usually writes one row.
import type { AcquireRequest, Lease, Member, ReleaseRequest, RenewRequest, Routes } from '@wow/cluster-core'
import { NOW_MS } from '../file/clock.ts'
import type { Connection, Statement } from '../file/connection.ts'

type LeaseTuple = [context: string, partition: number, epoch: number]
type MemberTuple = [node: string, address: string, leaving: number, contexts: string, metadata: string, ms: number]

// A list is bound as one JSON array, so that one prepared statement serves any number of partitions.
const IS_NAMED = '(context, partition, epoch) IN (SELECT value ->> 0, value ->> 1, value ->> 2 FROM json_each(?))'
const IS_OWN = 'service = ? AND node = ?'
const NEW_DETAILS = 'excluded.address, excluded.leaving, excluded.contexts, excluded.metadata'
const HOLDER_EXPIRY = `coalesce((
  SELECT member.expires_at FROM wow_lease_members AS member
  WHERE member.service = wow_leases.service AND member.node = wow_leases.node), 0)`
const LEASE_EXPIRY = `coalesce(wow_leases.expires_at, ${HOLDER_EXPIRY})`

/** Each method runs inside a transaction of its own. */
export class LeaseQueries {
  readonly #clock: Statement<[number]>
  readonly #fixPartitions: Statement<[number]>
  readonly #putMember: Statement
  readonly #putDetails: Statement
  readonly #deleteMember: Statement
  readonly #deleteExpiredMembers: Statement
  readonly #liveMembers: Statement<MemberTuple>
  readonly #acquire: Statement<LeaseTuple>
  readonly #attach: Statement
  readonly #detachOthers: Statement
  readonly #stillHeld: Statement<LeaseTuple>
  readonly #free: Statement
  readonly #liveLeases: Statement<[...LeaseTuple, node: string, expiresInMs: number]>

  constructor(connection: Connection) {
    // Naming a table begins the snapshot before the time is read, so that no row in it was written later.
    this.#clock = connection.prepare(`SELECT ${NOW_MS} FROM wow_lease_format`)
    this.#fixPartitions = connection.prepare(`
      INSERT INTO wow_lease_services (service, partitions) VALUES (?, ?)
      ON CONFLICT DO UPDATE SET partitions = partitions RETURNING partitions`)
    this.#putMember = connection.prepare(`
      INSERT INTO wow_lease_members (service, node, expires_at) VALUES (?, ?, ?)
      ON CONFLICT DO UPDATE SET expires_at = excluded.expires_at`)
    this.#putDetails = connection.prepare(`
      INSERT INTO wow_lease_member_details (service, node, address, leaving, contexts, metadata)
      VALUES (?, ?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET (address, leaving, contexts, metadata) = (${NEW_DETAILS})
      WHERE (address, leaving, contexts, metadata) <> (${NEW_DETAILS})`)
    this.#deleteMember = connection.prepare('DELETE FROM wow_lease_members WHERE service = ? AND node = ?')
    this.#deleteExpiredMembers = connection.prepare('DELETE FROM wow_lease_members WHERE expires_at <= ?')
    this.#liveMembers = connection.prepare(`
      SELECT node, address, leaving, contexts, metadata, expires_at - ? AS left_ms
      FROM wow_lease_members JOIN wow_lease_member_details USING (service, node) WHERE service = ? AND left_ms > 0`)
    this.#acquire = connection.prepare(`
      INSERT INTO wow_leases (service, context, node, expires_at, partition, epoch)
      SELECT ?, ?, ?, ?, value, 1 FROM json_each(?) GROUP BY value
      ON CONFLICT DO UPDATE SET node = excluded.node, expires_at = excluded.expires_at, epoch = epoch + 1
      WHERE node IS NULL OR node = excluded.node OR ${LEASE_EXPIRY} <= ?
      RETURNING context, partition, epoch`)
    this.#attach = connection.prepare(`
      UPDATE wow_leases SET expires_at = NULL WHERE ${IS_OWN} AND expires_at IS NOT NULL AND ${IS_NAMED}`)
    this.#detachOthers = connection.prepare(`
      UPDATE wow_leases SET expires_at = ${HOLDER_EXPIRY} WHERE ${IS_OWN} AND expires_at IS NULL AND NOT ${IS_NAMED}`)
    this.#stillHeld = connection.prepare(
      `SELECT context, partition, epoch FROM wow_leases WHERE ${IS_OWN} AND ${IS_NAMED}`,
    )
    this.#free = connection.prepare(`UPDATE wow_leases SET node = NULL WHERE ${IS_OWN} AND ${IS_NAMED}`)
    this.#liveLeases = connection.prepare(`
      SELECT context, partition, epoch, node, ${LEASE_EXPIRY} - ? AS left_ms
      FROM wow_leases WHERE service = ? AND node IS NOT NULL AND left_ms > 0`)
  }

  fixPartitions(service: string, partitions: number): number {
    return this.#fixPartitions.all(service, partitions)[0]![0]
  }

  renew({ service, member, leases, ttlMs }: RenewRequest): Lease[] {
    const now = this.#now()
    const { node, address, leaving, contexts, metadata } = member
    const named = leasesJson(leases)
    this.#deleteExpiredMembers.run(now)
    // Before the member's row changes, so that they keep the expiry that they had.
    this.#detachOthers.run(service, node, named)
    this.#putMember.run(service, node, now + Math.ceil(ttlMs))
    this.#putDetails.run(service, node, address, Number(leaving), JSON.stringify(contexts), JSON.stringify(metadata))
    this.#attach.run(service, node, named)
    return this.#stillHeld.all(service, node, named).map(toLease)
  }

  acquire({ service, node, context, partitions, ttlMs }: AcquireRequest): Lease[] {
    const now = this.#now()
    const expiresAt = now + Math.ceil(ttlMs)
    return this.#acquire.all(service, context, node, expiresAt, JSON.stringify(partitions), now).map(toLease)
  }

  release({ service, node, leases }: ReleaseRequest): void {
    this.#free.run(service, node, leasesJson(leases))
  }

  leave(service: string, node: string): void {
    this.#detachOthers.run(service, node, leasesJson([]))
    this.#deleteMember.run(service, node)
  }

  routes(service: string): Routes {
    const now = this.#now()
    return {
      members: this.#liveMembers.all(now, service).map(toMember),
      leases: this.#liveLeases
        .all(now, service)
        .map(([context, partition, epoch, node, expiresInMs]) => ({ context, partition, epoch, node, expiresInMs })),
    }
  }

  #now(): number {
    return this.#clock.get()![0]
  }
}

function leasesJson(leases: readonly Lease[]): string {
  return JSON.stringify(leases.map(({ context, partition, epoch }): LeaseTuple => [context, partition, epoch]))
}

function toLease([context, partition, epoch]: LeaseTuple): Lease {
  return { context, partition, epoch }
}

function toMember([node, address, leaving, contexts, metadata, expiresInMs]: MemberTuple): Routes['members'][number] {
  return {
    node,
    address,
    leaving: leaving === 1,
    contexts: JSON.parse(contexts) as Member['contexts'],
    metadata: JSON.parse(metadata) as Member['metadata'],
    expiresInMs,
  }
}
