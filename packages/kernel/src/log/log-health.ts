import type { Clock } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import type { Append } from '../ports/event-log.ts'
import type { LogClient } from './log-client.ts'
import { newToken, reservedId } from './rows.ts'

const PROBE_ID = reservedId('probe')
/** A probe writes nothing, so it can pass while real appends still fail. The pause therefore doubles at each relapse. */
const FIRST_PAUSE_MS = 2000
const MAX_PAUSE_MS = 60_000

/** The appends that have failed since one committed. */
interface FailedAppends {
  readonly firstAt: number
  readonly lastAt: number
  /** The partitions that were in every one of them. */
  readonly suspects: Set<string>
}

/**
 * Decides when a node should give up its partitions because its log keeps failing. The leases may have a connection of
 * their own, so they would not notice. Appends are judged apart, since reads may work while appends fail.
 */
export class LogHealth {
  #failedAppends: FailedAppends | undefined
  /** Set while the node holds no partitions because of its appends. */
  #steppedDown: { readonly problem: string; readonly probe: Append; readonly probeAt: number } | undefined
  #relapses = 0
  #isProbing = false

  constructor(
    private readonly log: LogClient,
    private readonly clock: Clock,
    private readonly settings: { readonly service: string; readonly leaseTtlMs: number },
  ) {}

  /** Called at each renewal. Says why this node should hold no partitions, and probes a failing log again. */
  probeAndGetProblem(): string | undefined {
    const { log, settings } = this
    const steppedDown = this.#steppedDown
    if (steppedDown && this.clock.now() >= steppedDown.probeAt) {
      this.#probe(async () => {
        await this.#append(steppedDown.probe)
        this.#failedAppends = this.#steppedDown = undefined
      })
    } else if (log.failingForMs !== undefined) {
      const stream = { service: settings.service, context: PROBE_ID, aggregate: PROBE_ID, id: PROBE_ID }
      this.#probe(() => log.load({ stream, afterPosition: 0 }))
    }
    if (steppedDown || (log.failingForMs ?? 0) < settings.leaseTtlMs / 2) return steppedDown?.problem
    return 'This node leaves its partitions to the others until its log answers again.'
  }

  appendCommitted(): void {
    this.#failedAppends = this.#steppedDown = undefined
    this.#relapses = 0
  }

  appendFailed(batch: readonly Append[], error: unknown): void {
    const now = this.clock.now()
    const isRecent = now - (this.#failedAppends?.lastAt ?? -Infinity) < 2 * this.log.limits.storeTimeoutMs
    const earlier = isRecent ? this.#failedAppends : undefined
    const partitions = batch.map(({ stream }) => `${stream.partition} ${stream.context}`)
    const suspects = new Set(partitions.filter((partition) => earlier?.suspects.has(partition) ?? true))
    const firstAt = earlier?.firstAt ?? now
    this.#failedAppends = { firstAt, lastAt: now, suspects }
    const hasFailedLong = now - firstAt >= this.settings.leaseTtlMs / 2 || this.#relapses > 0
    if (this.#steppedDown || !hasFailedLong) return
    const probe = this.#probeBeside(batch[0]!)
    if (suspects.size === 0) return this.#stepDown(probe, error)
    // One partition may explain all the failures, such as a locked one. It would fail on any other node too.
    this.#probe(() =>
      this.#append(probe).catch((cause: unknown) => this.#failedAppends && this.#stepDown(probe, cause)),
    )
  }

  #stepDown(probe: Append, error: unknown): void {
    this.#steppedDown ??= {
      problem: `This node leaves its partitions to the others until its log takes appends again: ${errorText(error)}`,
      probe,
      probeAt: this.clock.now() + Math.min(FIRST_PAUSE_MS * 2 ** this.#relapses++, MAX_PAUSE_MS),
    }
  }

  /** An append to another partition. It must conflict, since no row has the token that it follows. */
  #probeBeside({ stream, rows }: Append): Append {
    return {
      stream: { ...stream, id: PROBE_ID, partition: stream.partition === 0 ? 1 : 0 },
      previousToken: newToken(this.clock),
      rows: [{ ...rows[0]!, events: null, answer: null, meta: null, timers: null }],
    }
  }

  #append(probe: Append): Promise<unknown> {
    return this.log.call('append', () => this.log.store.append([probe]))
  }

  /** Runs one probe at a time. The log client reports its failure. */
  #probe(probe: () => Promise<unknown>): void {
    if (this.#isProbing || this.log.isStopping) return
    this.#isProbing = true
    const done = (): void => void (this.#isProbing = false)
    probe().then(done, done)
  }
}
