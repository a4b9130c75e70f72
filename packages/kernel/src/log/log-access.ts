import type { Clock } from '@wow/cluster-core'
import { DeadlineQueue, Reporter } from '@wow/cluster-core/toolkit'
import type { CallerSettings } from '../options.ts'
import { LogCalls } from './log-calls.ts'
import { LogReader } from './log-reader.ts'

/** What nodes and clients alike need to ask the log. */
export interface LogAccess {
  readonly settings: CallerSettings
  readonly clock: Clock
  readonly deadlines: DeadlineQueue
  readonly reporter: Reporter
  readonly calls: LogCalls
  readonly reader: LogReader
}

export function logAccess(settings: CallerSettings): LogAccess {
  const { clock } = settings
  const deadlines = new DeadlineQueue(clock)
  const reporter = new Reporter(settings)
  const calls = new LogCalls(deadlines, reporter, settings.storeTimeoutMs)
  return { settings, clock, deadlines, reporter, calls, reader: new LogReader(settings.store.log, calls, settings) }
}

/** It never rejects: a log that cannot close has been reported, and must not keep its node from stopping. */
export async function closeLog({ settings, deadlines, calls, reader }: LogAccess): Promise<void> {
  reader.stopped = true
  // A query can outlive whoever asked for it, and its time bound would keep the process up.
  deadlines.fireAll()
  deadlines.close()
  await calls.make('close', () => settings.store.log.close()).catch(() => {})
}
