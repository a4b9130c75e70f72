// Summarizes `inspect()`, so that the size depends on the cluster's shape and not on users' data.
import type { ClusterView, HotKey, InspectedMember, PartitionMap } from '@wow/cluster-core'
import type { Caller, KernelStatus } from '@wow/kernel'
import { z } from 'zod'
import type { ContextMap, MemberSummary, Overview, SubscriptionSummary } from './api.ts'

const MAX_PROBLEM_LENGTH = 500
const MAX_PROBLEMS = 10
const MAX_HOT_KEYS = 10
const MAX_TROUBLED = 20

type Member = InspectedMember<Partial<KernelStatus>>

const revisionsSchema = z.array(z.object({ context: z.string(), name: z.string(), revision: z.number() }))

export function overviewOf(view: ClusterView, { aggregates = [] }: Partial<Pick<Caller, 'aggregates'>>): Overview {
  const { service, seenBy } = view
  const members = (view.members as Member[]).toSorted((a, b) =>
    a.address.localeCompare(b.address, 'en', { numeric: true }),
  )
  return {
    service,
    seenBy,
    takenAt: Date.now(),
    problems: members.some(({ node }) => node === seenBy) ? [] : limitProblems(view.problems),
    members: members.map(summaryOf),
    contexts: view.contexts.map(contextMapOf),
    hotKeys: hotKeysOf(members),
    subscriptions: subscriptionsOf(members),
    aggregates: aggregates.map(({ context, name }) => ({ context, name })),
  }
}

function summaryOf({ node, address, contexts, leaving, metadata, report, error }: Member): MemberSummary {
  const code = revisionsSchema.safeParse(metadata.aggregates).data ?? []
  const revisions = code.map(({ context, name, revision }) => `${context}.${name} r${revision}`)
  const member = { node, address, contexts, leaving, revisions }
  if (report === undefined) return { ...member, error }
  const { at, ready, counters, degradeReasons, peerQueues, inFlight } = report
  const { results, latency } = report.activity
  const problems = limitProblems(report.problems)
  return {
    ...member,
    report: { at, ready, problems, counters, degradeReasons, peerQueues, inFlight, results, latency },
  }
}

function contextMapOf({ context, holders, planned }: PartitionMap): ContextMap {
  const nodes = [...new Set([...holders, ...planned])].filter((node) => node !== null)
  const indexes = new Map<string | null, number>(nodes.map((node, index) => [node, index]))
  const indexOf = (node: string | null): number => indexes.get(node) ?? -1
  return { context, nodes, holders: holders.map(indexOf), planned: planned.map(indexOf) }
}

/** Adds up each key's rates, since a key runs on several nodes after a move or when commands degrade. */
function hotKeysOf(members: readonly Member[]): HotKey[] {
  const all = members.flatMap(({ report }) => report?.activity.hotKeys ?? [])
  const byKey = Map.groupBy(all, ({ context, aggregate, id }) => JSON.stringify([context, aggregate, id]))
  return Array.from(byKey.values(), (shares) => ({ ...shares[0]!, perSecond: sum(shares, 'perSecond') }))
    .sort((a, b) => b.perSecond - a.perSecond)
    .slice(0, MAX_HOT_KEYS)
}

function subscriptionsOf(members: readonly Member[]): SubscriptionSummary[] {
  const all = members.flatMap(({ node, report }) => report?.subscriptions?.map((share) => ({ ...share, node })) ?? [])
  return Array.from(
    Map.groupBy(all, ({ name }) => name),
    ([name, shares]) => {
      const troubled = (['parked', 'retrying'] as const).flatMap((list) =>
        shares
          .flatMap((share) => share[list].map((entry) => ({ ...entry, parked: list === 'parked' })))
          .sort((a, b) => b.ageMs - a.ageMs),
      )
      return {
        name,
        lag: sum(shares, 'lag'),
        ageMs: Math.max(...shares.map(({ ageMs }) => ageMs)),
        error: shares.find(({ error }) => error !== null)?.error ?? null,
        isBackingOff: shares.some(({ isBackingOff }) => isBackingOff),
        parkedCount: sum(shares, 'parkedCount'),
        retryingCount: sum(shares, 'retryingCount'),
        workers: shares
          .filter(({ partitions }) => partitions > 0)
          .map(({ node, partitions }) => ({ node, partitions })),
        troubled: troubled.slice(0, MAX_TROUBLED),
      }
    },
  )
}

function sum<Field extends string>(items: readonly Record<Field, number>[], field: Field): number {
  return items.reduce((total, item) => total + item[field], 0)
}

function limitProblems(problems: readonly string[]): string[] {
  const more = problems.length - MAX_PROBLEMS
  return [...problems.slice(0, MAX_PROBLEMS).map(truncate), ...(more > 0 ? [`And ${more} more.`] : [])]
}

function truncate(text: string): string {
  return text.length > MAX_PROBLEM_LENGTH ? `${text.slice(0, MAX_PROBLEM_LENGTH)}…` : text
}
