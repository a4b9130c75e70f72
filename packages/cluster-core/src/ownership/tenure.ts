import type { Lease } from '../ports/lease-store.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { TIMED_OUT, type Deadline } from '../time/deadline-queue.ts'

/** The share of a lease that a holder uses. The rest allows for its clock running slower than the store's. */
export const USABLE_SHARE = 0.95

/** The period in which this node holds one partition's lease, from its acquisition to its release or loss. */
export class Tenure {
  #phase: 'preparing' | 'accepting' | 'ending' = 'preparing'
  #lost = false
  #validUntil = -Infinity
  #expiry: Deadline | undefined
  #running = 0
  #preparing = true
  #prepared = false
  readonly #ending = Promise.withResolvers<void>()
  readonly #drained = Promise.withResolvers<void>()
  #endPause: (() => void) | undefined
  /** Why the partition cannot accept commands yet. */
  problem: string | undefined
  /** Set by `serve`. Resolves when the last hook has returned, which may be long after the lease has gone. */
  hooksEnded: Promise<void> | undefined

  constructor(
    private readonly runtime: Runtime,
    readonly lease: Lease,
  ) {}

  get lost(): boolean {
    return this.#lost
  }

  get ending(): boolean {
    return this.#phase === 'ending'
  }

  /** Checks the time for each command, because the expiry timer fires late in a process that was frozen. */
  accepts(now: number): boolean {
    return this.#phase === 'accepting' && now < this.#validUntil
  }

  /** Counts from when the call was issued, which is certainly before the store started to count. */
  extend(issuedAt: number): void {
    const { settings, deadlines } = this.runtime
    const validUntil = issuedAt + settings.leaseTtlMs * USABLE_SHARE
    if (this.#lost || validUntil <= this.#validUntil) return
    this.#validUntil = validUntil
    deadlines.cancel(this.#expiry)
    this.#expiry = deadlines.add(validUntil, () => this.lose('it was not renewed in time'))
  }

  commandStarted(): void {
    this.#running++
  }

  commandEnded(): void {
    if (--this.#running === 0 && this.ending) this.#drained.resolve()
  }

  giveUp(): void {
    this.#phase = 'ending'
    this.#ending.resolve()
    this.#endPause?.()
    if (this.#running === 0) this.#drained.resolve()
  }

  lose(reason: string): void {
    if (this.#lost) return
    const { context, partition } = this.lease
    const message = `This node lost its lease on ${context}/${partition}, and maybe others: ${reason}. No command is lost. If it recurs, look for a stalled process or a slow store, or raise leaseTtlMs.`
    this.runtime.reporter.notify({ level: 'warn', kind: 'lease-lost', subject: context, message })
    this.retire()
    this.giveUp()
    this.#drained.resolve()
  }

  /** From now on the lease is not renewed. */
  retire(): void {
    this.#lost = true
    this.runtime.deadlines.cancel(this.#expiry)
  }

  /**
   * Calls `onAcquire`, accepts commands until the tenure ends, and calls `onRelease`. Then the lease may be released.
   * `earlierHooks` are those of this node's last tenure of the partition, if they are still running.
   */
  async serve(earlierHooks: Promise<void> | undefined, onAccepting: () => void): Promise<void> {
    const preparation = this.#prepare(earlierHooks, onAccepting)
    await this.#ending.promise
    await this.#withinDrainTimeout(Promise.all([preparation, this.#drained.promise]))
    this.hooksEnded = preparation.then(() => this.#callOnRelease())
    // An onAcquire that is still running has used up the wait. Its onRelease follows when it returns.
    if (!this.#preparing) await this.#withinDrainTimeout(this.hooksEnded)
  }

  async #prepare(earlierHooks: Promise<void> | undefined, onAccepting: () => void): Promise<void> {
    if (earlierHooks) {
      const { context, partition } = this.lease
      this.problem = `The partition ${context}/${partition} accepts no commands until onAcquire and onRelease of its earlier lease have returned.`
      await Promise.race([earlierHooks, this.#ending.promise])
      this.problem = undefined
    }
    while (!this.ending && !this.#prepared) {
      try {
        await this.#callOnAcquire()
        this.#prepared = true
        this.problem = undefined
      } catch (error) {
        this.problem = this.#reportHook('onAcquire', error)
        if (!this.ending) await this.#pause()
      }
    }
    this.#preparing = false
    if (this.ending) return
    this.#phase = 'accepting'
    onAccepting()
  }

  /** A slow hook is waited for, since it may be loading the state. The status reports it as a problem. */
  async #callOnAcquire(): Promise<void> {
    const { settings, deadlines, clock } = this.runtime
    const called = Promise.resolve(settings.onAcquire?.({ ...this.lease }))
    if ((await deadlines.within(clock.now() + settings.leaseTtlMs, called)) !== TIMED_OUT) return
    if (!this.ending)
      this.problem = this.#reportHook('onAcquire', `it is still running after ${settings.leaseTtlMs} ms`)
    await called
  }

  async #callOnRelease(): Promise<void> {
    if (!this.#prepared) return
    try {
      await this.runtime.settings.onRelease?.({ ...this.lease, lost: this.#lost })
    } catch (error) {
      this.#reportHook('onRelease', error)
    }
  }

  #pause(): Promise<unknown> {
    const { settings, deadlines, clock } = this.runtime
    const ended = new Promise<void>((end) => (this.#endPause = end))
    return deadlines.within(clock.now() + settings.renewIntervalMs, ended)
  }

  #withinDrainTimeout(work: Promise<unknown>): Promise<unknown> {
    const { settings, deadlines, clock } = this.runtime
    return deadlines.within(clock.now() + settings.drainTimeoutMs, work)
  }

  #reportHook(hook: string, error: unknown): string {
    const message = `${hook} failed for the context "${this.lease.context}": ${errorText(error)}`
    this.runtime.reporter.notify({ level: 'error', kind: 'hook-failed', subject: hook, message, error })
    return message
  }
}
