// SQLite's own busy handler would sleep on the event loop, so it is off and callers poll for the lock on timers.
import { performance } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import type { StoreError } from '@wow/cluster-core'
import type { Settings } from '../settings.ts'
import { isBusy, unchangedError } from './file-errors.ts'

/** There is no backoff: a process that waited longer would lose the lock to every process that has just begun to wait. */
export function pollDelayMs(): number {
  return Math.random() < 0.5 ? 1 : 2
}

export function stillBusyError({ path, busyTimeoutMs }: Settings): StoreError {
  return unchangedError(path, `another connection kept it locked for ${busyTimeoutMs} ms (busyTimeoutMs)`)
}

/** For work that changes no row, and so needs no place in the queue of writes. The first attempt is immediate. */
export async function retryWhileBusy<T>(settings: Settings, attempt: () => T): Promise<T> {
  const deadline = performance.now() + settings.busyTimeoutMs
  for (;;) {
    try {
      return attempt()
    } catch (error) {
      if (!isBusy(error)) throw unchangedError(settings.path, error)
    }
    if (performance.now() >= deadline) throw stillBusyError(settings)
    await sleep(pollDelayMs())
  }
}
