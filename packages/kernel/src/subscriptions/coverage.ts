import type { ClientStatus } from '@wow/cluster-core'
import { publishedBy } from '../aggregates/published-code.ts'
import type { Subscription } from './subscription.ts'

/** A member without a subscription still owns partitions, whose events then wait. */
export function coverageProblems(
  subscriptions: readonly Subscription[],
  { members, metadata }: ClientStatus,
): string[] {
  return subscriptions.flatMap(({ name, aggregate }) => {
    const lacking = members.filter(({ node }) => {
      const published = metadata[node]!
      if (!Array.isArray(published.subscriptions) || published.subscriptions.includes(name)) return false
      return publishedBy({ metadata: published }).some(({ context }) => context === aggregate.context)
    })
    if (lacking.length === 0) return []
    const addresses = lacking.map(({ address }) => address).join(', ')
    return `The subscription "${name}" stands still on the partitions of ${addresses}. Give it to every node.`
  })
}
