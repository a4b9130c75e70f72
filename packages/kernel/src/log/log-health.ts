import type { Deadline } from '@wow/cluster-core/toolkit'
import type { LogAccess } from './log-access.ts'

const PROBE_PAUSE_MS = 1000

/** Tells a node that has lost its log from one that had a bad moment, by asking again for as long as calls fail. */
export class LogHealth {
  #probe: Deadline | undefined

  constructor(private readonly access: LogAccess) {
    access.calls.onFailure = () => this.#probeSoon()
  }

  /** Its leases may have a connection of their own, and would keep partitions here whose commands can only fail. */
  get unfitness(): string | undefined {
    const { calls, settings } = this.access
    if ((calls.failingForMs ?? 0) < settings.leaseTtlMs / 2) return undefined
    return 'This node leaves its partitions to the others until its log answers again.'
  }

  #probeSoon(): void {
    const { calls, clock, deadlines, reader, settings } = this.access
    if (this.#probe !== undefined || reader.stopped) return
    this.#probe = deadlines.add(clock.now() + PROBE_PAUSE_MS, async () => {
      const nothing = { service: settings.service, context: '', aggregate: '' }
      if (calls.failingForMs !== undefined) await reader.listIds(nothing, { afterId: '', maxRows: 1 }).catch(() => {})
      this.#probe = undefined
      if (calls.failingForMs !== undefined) this.#probeSoon()
    })
  }
}
