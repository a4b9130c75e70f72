import type { Activity } from './insight/activity.ts'
import type { DegradeWatch } from './insight/degrade-watch.ts'
import type { SenderSettings } from './options.ts'
import type { Clock } from './ports/clock.ts'
import type { Reporter } from './reporter.ts'
import type { DeadlineQueue } from './time/deadline-queue.ts'

/** What all the parts of one node or client share. */
export interface Runtime {
  /** This node's id. */
  readonly node: string
  readonly settings: SenderSettings
  /** Fixed on a node. A client learns it from the members. */
  partitions: number
  readonly clock: Clock
  readonly deadlines: DeadlineQueue
  readonly reporter: Reporter
  readonly activity: Activity
  readonly degrades: DegradeWatch
}
