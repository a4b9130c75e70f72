import { errorText, type Deadline } from '@wow/cluster-core/toolkit'
import type { Append } from '../event-log.ts'
import type { LogAccess } from './log-access.ts'
import { newToken } from './row-token.ts'

const PROBE_PAUSE_MS = 1000
/** A probe writes nothing, so it can pass where real appends still fail. The pause therefore doubles at each relapse. */
const APPEND_PROBE_PAUSES = { firstMs: 2000, maxMs: 60_000 }

/**
 * Tells a node that has lost its log from one that had a bad moment. Its leases may have a connection of their own, and
 * would keep partitions here whose commands can only fail. Appends are judged apart, since reads may work while they fail.
 */
export class LogHealth {
  #probe: Deadline | undefined
  /** The first and the last of the appends that have failed since one committed. */
  #failedAppends: { readonly since: number; readonly at: number } | undefined
  #appendProblem: string | undefined
  #relapses = 0

  constructor(private readonly access: LogAccess) {
    access.calls.onFailure = () => this.#probeSoon()
  }

  /** Why this node should hold no partitions now. */
  get unfitness(): string | undefined {
    const { calls, settings } = this.access
    if ((calls.failingForMs ?? 0) < settings.leaseTtlMs / 2) return this.#appendProblem
    return 'This node leaves its partitions to the others until its log answers again.'
  }

  appended(): void {
    this.#failedAppends = this.#appendProblem = undefined
    this.#relapses = 0
  }

  appendFailed(append: Append, error: unknown): void {
    const { clock, settings } = this.access
    const at = clock.now()
    const isRecent = at - (this.#failedAppends?.at ?? -Infinity) < 2 * settings.storeTimeoutMs
    const since = isRecent ? this.#failedAppends!.since : at
    this.#failedAppends = { since, at }
    const hasFailedLong = at - since >= settings.leaseTtlMs / 2 || this.#relapses > 0
    if (this.#appendProblem !== undefined || !hasFailedLong) return
    this.#appendProblem = `This node leaves its partitions to the others until its log takes appends again: ${errorText(error)}`
    const { firstMs, maxMs } = APPEND_PROBE_PAUSES
    this.#probeAppendsAfter(Math.min(firstMs * 2 ** this.#relapses++, maxMs), append)
  }

  /** Sends an append that must conflict, since no row has the token that it follows. */
  #probeAppendsAfter(pauseMs: number, { stream, rows }: Append): void {
    const { calls, clock, deadlines, reader, settings } = this.access
    const probe = {
      stream,
      previousToken: newToken(clock),
      rows: [{ ...rows[0]!, events: null, answer: null, meta: null }],
    }
    if (reader.stopped) return
    deadlines.add(clock.now() + pauseMs, () => {
      if (reader.stopped || this.#appendProblem === undefined) return
      calls
        .make('append', () => settings.store.log.append([probe]))
        .then(
          () => (this.#failedAppends = this.#appendProblem = undefined),
          () => this.#probeAppendsAfter(PROBE_PAUSE_MS, probe),
        )
    })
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
