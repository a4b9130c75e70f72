// The whole cluster as one node or client sees it, with a report from each member.
import type { PartitionOwnership } from '../ownership/partition-ownership.ts'
import { RouteTable } from '../ownership/route-table.ts'
import type { Member, Routes } from '../ports/lease-store.ts'
import { askMember } from '../routing/forwarding.ts'
import type { Runtime } from '../runtime.ts'
import type { ClusterStatus } from '../status.ts'
import { errorText } from '../text.ts'
import { TIMED_OUT } from '../time/deadline-queue.ts'
import type { ActivityReport } from './activity.ts'

const REPORT_TIMEOUT_MS = 1000

/** The kind of a request for a report. The receiver answers it directly, outside its budgets and counters. */
export const INSPECT = 'inspect'

/** `Own` is what the node's `describe` adds. */
export type NodeReport<Own = unknown> = Omit<ClusterStatus, 'members' | 'metadata'> &
  Own & {
    readonly node: string
    /** When the report was made, on that node's monotonic clock. */
    readonly at: number
    readonly activity: ActivityReport
  }

export type InspectedMember<Own = unknown> = Member &
  (
    | { readonly report: NodeReport<Own>; readonly error?: undefined }
    | { readonly report?: undefined; readonly error: string }
  )

export interface PartitionMap {
  readonly context: string
  /** By partition, the node that has the lease, and the one that should. They differ during a hand-off. */
  readonly holders: (string | null)[]
  readonly planned: (string | null)[]
}

export interface ClusterView<Own = unknown> {
  readonly service: string
  /** The node or client whose view it is, and what is wrong there. */
  readonly seenBy: string
  readonly problems: string[]
  readonly partitions: number
  readonly members: InspectedMember<Own>[]
  readonly contexts: PartitionMap[]
}

/** It never rejects, and takes a second at most. A client has no `ownReport`. */
export async function inspect(
  runtime: Runtime,
  ownership: PartitionOwnership,
  problems: () => string[],
  ownReport?: () => NodeReport,
): Promise<ClusterView> {
  const members = await Promise.all(
    ownership.members.map(async ({ node, address, contexts, leaving, metadata }): Promise<InspectedMember> => {
      const member = { node, address, contexts: [...contexts], leaving, metadata }
      if (ownReport && node === runtime.node) return { ...member, report: ownReport() }
      return { ...member, ...(await ask(runtime, member)) }
    }),
  )
  const { node: seenBy, settings } = runtime
  const { partitions } = ownership
  return {
    service: settings.service,
    seenBy,
    problems: problems(),
    partitions,
    members,
    contexts: partitionMapsOf(ownership, partitions),
  }
}

/** One map for each context that has a member, including contexts that this node does not serve. */
function partitionMapsOf(routes: Routes, partitions: number): PartitionMap[] {
  return [...new Set(routes.members.flatMap(({ contexts }) => contexts))].sort().map((context) => {
    const table = new RouteTable(context)
    table.update(routes, partitions)
    const holders = Array.from({ length: partitions }, (_, partition) => table.lease(partition)?.node ?? null)
    return { context, holders, planned: holders.map((_, partition) => table.plannedOwner(partition) ?? null) }
  })
}

async function ask(runtime: Runtime, member: Member): Promise<{ report: NodeReport } | { error: string }> {
  const end = await askMember(runtime, member, INSPECT, REPORT_TIMEOUT_MS)
  if (end === TIMED_OUT || end.is === 'too-late' || end.is === 'unanswered')
    return { error: `It gave no answer within ${REPORT_TIMEOUT_MS} ms` }
  if (end.is === 'not-run' && end.refusal) return { error: `It refused: ${end.refusal.refused}` }
  if (end.is === 'not-run') return { error: `It cannot be reached. ${errorText(end.cause ?? '')}`.trim() }
  const report = end.result.status === 'committed' ? (end.result.value as NodeReport | undefined) : undefined
  return report?.node === member.node ? { report } : { error: 'Another node answers at its address' }
}
