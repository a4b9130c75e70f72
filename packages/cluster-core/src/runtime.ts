import type { Settings } from './options.ts'
import type { Clock } from './ports/clock.ts'
import type { Reporter } from './reporter.ts'
import type { DeadlineQueue } from './time/deadline-queue.ts'

/** What all the parts of one node share. */
export interface Runtime {
  /** This node's id. */
  readonly node: string
  readonly settings: Settings
  readonly clock: Clock
  readonly deadlines: DeadlineQueue
  readonly reporter: Reporter
}
