import type { ChannelContext } from '@wow/cluster-core'
import type { Deadline, DeadlineQueue } from '@wow/cluster-core/toolkit'
import type { Certificates } from './certificates.ts'
import type { Credentials } from './credentials.ts'
import type { Settings } from './options.ts'

/** What all parts of one open channel share. */
export interface Environment {
  readonly context: ChannelContext
  readonly settings: Settings
  readonly credentials: Credentials
  /** Absent without TLS. */
  readonly certificates: Certificates | undefined
  readonly deadlines: DeadlineQueue
  /** Sets a timer in `deadlines`. */
  after(delayMs: number, onDue: () => void): Deadline
}
