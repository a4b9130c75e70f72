import type { Screen } from './output/screen.ts'
import type { ProcessCluster } from './processes/process-cluster.ts'
import type { StoreLocation } from './store.ts'

/** What either mode of the demo is given: a settled cluster, which the caller ends. */
export interface Stage {
  readonly cluster: ProcessCluster
  readonly location: StoreLocation
  readonly screen: Screen
  readonly signal: AbortSignal
}
