import type { Activity } from './insight/activity.ts'
import type { DegradeWatch } from './insight/degrade-watch.ts'
import type { SenderSettings } from './options.ts'
import type { Clock } from './ports/clock.ts'
import type { Reporter } from './reporter.ts'
import type { DeadlineQueue } from './time/deadline-queue.ts'

/** The settings and basic services of one node or client. None of them routes commands or holds leases. */
export interface Runtime {
  /** This node's id. */
  readonly node: string
  readonly settings: SenderSettings
  readonly clock: Clock
  readonly deadlines: DeadlineQueue
  readonly reporter: Reporter
  readonly activity: Activity
  readonly degrades: DegradeWatch
}
