import { errorText, type Deadline } from '@wow/cluster-core/toolkit'
import type { Append } from '../event-log.ts'
import { reservedId } from '../reserved-ids.ts'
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
  /** The first and the last of the appends that have failed since one committed, and the partitions that were in each. */
  #failedAppends: { readonly since: number; readonly at: number; readonly suspects: Set<string> } | undefined
  #appendProblem: string | undefined
  #relapses = 0
  #isProbingAppends = false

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

  appendFailed(batch: readonly Append[], error: unknown): void {
    const { clock, settings } = this.access
    const at = clock.now()
    const earlier =
      at - (this.#failedAppends?.at ?? -Infinity) < 2 * settings.storeTimeoutMs ? this.#failedAppends : undefined
    const partitions = batch.map(({ stream }) => `${stream.partition} ${stream.context}`)
    const suspects = new Set(earlier ? partitions.filter((each) => earlier.suspects.has(each)) : partitions)
    const since = earlier?.since ?? at
    this.#failedAppends = { since, at, suspects }
    const hasFailedLong = at - since >= settings.leaseTtlMs / 2 || this.#relapses > 0
    if (this.#appendProblem !== undefined || this.#isProbingAppends || !hasFailedLong) return
    const probe = this.#probeBeside(batch[0]!)
    if (suspects.size === 0) return this.#stepDown(probe, error)
    // One partition may explain all the failures, such as a locked one. It would fail on any other node too.
    this.#sendProbe(probe).catch((cause: unknown) => this.#failedAppends && this.#stepDown(probe, cause))
  }

  #stepDown(probe: Append, error: unknown): void {
    this.#appendProblem = `This node leaves its partitions to the others until its log takes appends again: ${errorText(error)}`
    const { firstMs, maxMs } = APPEND_PROBE_PAUSES
    this.#probeAppendsAfter(Math.min(firstMs * 2 ** this.#relapses++, maxMs), probe)
  }

  #probeAppendsAfter(pauseMs: number, probe: Append): void {
    const { clock, deadlines, reader } = this.access
    if (reader.stopped) return
    deadlines.add(clock.now() + pauseMs, () => {
      if (reader.stopped || this.#appendProblem === undefined) return
      this.#sendProbe(probe).then(
        () => (this.#failedAppends = this.#appendProblem = undefined),
        () => this.#probeAppendsAfter(PROBE_PAUSE_MS, probe),
      )
    })
  }

  /** An append to another partition. It must conflict, since no row has the token that it follows. */
  #probeBeside({ stream, rows }: Append): Append {
    return {
      stream: { ...stream, id: reservedId('probe'), partition: stream.partition === 0 ? 1 : 0 },
      previousToken: newToken(this.access.clock),
      rows: [{ ...rows[0]!, events: null, answer: null, meta: null }],
    }
  }

  #sendProbe(probe: Append): Promise<unknown> {
    const { calls, settings } = this.access
    this.#isProbingAppends = true
    return calls
      .make('append', () => settings.store.log.append([probe]))
      .finally(() => (this.#isProbingAppends = false))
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
