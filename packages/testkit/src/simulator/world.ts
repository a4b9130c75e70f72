import type { TestCluster } from '../cluster/test-cluster.ts'
import type { Journal } from './journal.ts'
import type { LogWatch } from './log-watch.ts'
import type { OpenCalls } from './open-calls.ts'
import type { Plan } from './plan.ts'
import type { Revisions } from './revisions.ts'

/** What the actors of one run share. */
export interface World {
  readonly plan: Plan
  readonly cluster: TestCluster
  readonly journal: Journal
  readonly log: LogWatch
  readonly revisions: Revisions
  readonly calls: OpenCalls
  /** The names of the nodes that were started without the subscriptions. */
  readonly unsubscribed: Set<string>
}
