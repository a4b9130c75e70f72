import type { StandardSchemaV1 } from '@standard-schema/spec'
import { pathText } from '@wow/cluster-core/toolkit'

const MAX_ISSUES_NAMED = 5
const MAX_ISSUE_LENGTH = 300

/** Such as `body.amount: Too small: expected number to be >0`. */
export function issuesText(root: string, issues: readonly StandardSchemaV1.Issue[]): string {
  const named = issues
    .slice(0, MAX_ISSUES_NAMED)
    .map((issue) => `${pathText(root, keysOf(issue))}: ${issue.message.slice(0, MAX_ISSUE_LENGTH)}`)
  const more = issues.length - named.length
  return named.join('; ') + (more > 0 ? `; and ${more} more` : '')
}

export function keysOf({ path = [] }: StandardSchemaV1.Issue): PropertyKey[] {
  return path.map((segment) => (typeof segment === 'object' ? segment.key : segment))
}
