// Which code each node and client has, and whether one of them could have run a command that was OUTDATED.
import type { SomeAggregate } from '@wow/kernel'
import type { TestCluster } from '../cluster/test-cluster.ts'
import type { Target } from '../history/history.ts'
import type { Journal } from './journal.ts'
import type { LogPeriod } from './log-watch.ts'
import type { Workload } from './workload.ts'

export interface OutdatedCall extends Target {
  readonly revision: number
  readonly startedAt: number
}

export class Revisions {
  /** The names of the nodes and clients that have a workload's older code. */
  readonly older = new Set<string>()
  /** By node id, the journal line since which the lease store has always listed the node. */
  #listedSince = new Map<string, number>()

  constructor(
    private readonly cluster: TestCluster,
    private readonly journal: Journal,
  ) {
    const { leases } = cluster.store
    const routes = leases.routes.bind(leases)
    leases.routes = async (service) => {
      const found = await routes(service)
      const since = (node: string): number => this.#listedSince.get(node) ?? journal.lines.length
      this.#listedSince = new Map(found.members.map(({ node }) => [node, since(node)]))
      return found
    }
  }

  codeOf(name: string, { aggregate, older = aggregate }: Workload): SomeAggregate {
    return this.older.has(name) ? older : aggregate
  }

  /** For a call that has just ended as OUTDATED. A node counts only if it was a member throughout the call. */
  checkOutdated(call: OutdatedCall, workload: Workload, log: readonly LogPeriod[]): void {
    const needed = Math.max(call.revision, ...log.flatMap(({ last }) => last).map(({ revision }) => revision))
    if (call.revision <= workload.aggregate.revision) this.journal.count('revisions', 'all members too old')
    const able = this.cluster.alive.find(
      ({ id, name }) =>
        (this.#listedSince.get(id) ?? Infinity) < call.startedAt && this.codeOf(name, workload).revision >= needed,
    )
    if (able)
      this.journal.violate(
        'not-outdated',
        `The call of line ${call.startedAt} was OUTDATED, but ${able.name} could run it`,
      )
  }
}
