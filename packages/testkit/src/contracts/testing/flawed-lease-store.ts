import type { Lease, LeaseStore, Member } from '@wow/cluster-core'

export type LeaseFlaw =
  | 'overwrites the partition count'
  | 'mixes up services'
  | 'takes live leases'
  | 'forgets the epoch at a release'
  | 'ignores epochs'
  | 'ignores the node'
  | 'yields between its check and its write'
  | 'extends nothing'
  | 'overstates what is left'
  | 'keeps the member object'
  | 'forgets at a close'

type Held = Lease & { service: string; node: string; until: number }

/** The plainest store that passes the contract, unless it is given a flaw. */
export function flawedLeaseStore(flaw?: LeaseFlaw): LeaseStore {
  const counts = new Map<string, number>()
  const members = new Map<string, { service: string; member: Member; until: number }>()
  const held = new Map<string, Held>()
  const key = (service: string, ...rest: unknown[]) =>
    JSON.stringify([flaw === 'mixes up services' ? service.toLowerCase() : service, ...rest])
  const left = (until: number) => until - performance.now() + (flaw === 'overstates what is left' ? 5000 : 0)
  const lease = ({ context, partition, epoch }: Lease) => ({ context, partition, epoch })
  const matching = (service: string, node: string, leases: readonly Lease[]) =>
    leases.flatMap(({ context, partition, epoch }) => {
      const row = held.get(key(service, context, partition))
      if (row === undefined || (row.node !== node && flaw !== 'ignores the node')) return []
      return row.epoch === epoch || flaw === 'ignores epochs' ? [row] : []
    })

  return {
    async open() {},
    async close() {
      if (flaw === 'forgets at a close') held.clear()
    },
    async fixPartitions(service, count) {
      if (!counts.has(service) || flaw === 'overwrites the partition count') counts.set(service, count)
      return counts.get(service)!
    },
    async renew({ service, member, leases, ttlMs }) {
      const until = performance.now() + ttlMs
      const kept = flaw === 'keeps the member object' ? member : structuredClone(member)
      members.set(key(service, member.node), { service, member: kept, until })
      const rows = matching(service, member.node, leases)
      if (flaw !== 'extends nothing') for (const row of rows) row.until = until
      return rows.map(lease)
    },
    async acquire({ service, node, context, partitions, ttlMs }) {
      const free = partitions.filter((partition) => {
        const row = held.get(key(service, context, partition))
        return !row || row.node === node || row.until <= performance.now() || flaw === 'takes live leases'
      })
      if (flaw === 'yields between its check and its write') await Promise.resolve()
      return free.map((partition) => {
        const at = key(service, context, partition)
        const epoch = (held.get(at)?.epoch ?? 0) + 1
        held.set(at, { service, context, partition, epoch, node, until: performance.now() + ttlMs })
        return { context, partition, epoch }
      })
    },
    async release({ service, node, leases }) {
      for (const row of matching(service, node, leases)) {
        Object.assign(row, { node: '', until: -Infinity }, flaw === 'forgets the epoch at a release' && { epoch: 0 })
      }
    },
    async leave(service, node) {
      members.delete(key(service, node))
    },
    async routes(service) {
      const live = (row: { service: string; until: number }) => row.service === service && left(row.until) > 0
      return {
        members: [...members.values()]
          .filter(live)
          .map((row) => ({ ...structuredClone(row.member), expiresInMs: left(row.until) })),
        leases: [...held.values()]
          .filter(live)
          .map((row) => ({ ...lease(row), node: row.node, expiresInMs: left(row.until) })),
      }
    },
  }
}
