import type { Screen } from './output/screen.ts'
import type { ProcessCluster } from './processes/process-cluster.ts'
import type { StoreLocation } from './store.ts'

/** What either mode of the demo is given: a settled cluster, which the caller ends. */
export interface Stage {
  readonly cluster: ProcessCluster
  readonly location: StoreLocation
  /** Of the internal ports, so that the user can call them by hand. Only `--serve` has one. */
  readonly secret: string | undefined
  readonly screen: Screen
  readonly signal: AbortSignal
}
