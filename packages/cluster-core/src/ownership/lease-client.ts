import type { Lease, Member, Routes } from '../ports/lease-store.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { TIMED_OUT } from '../time/deadline-queue.ts'
import { nextTurn } from '../time/event-loop.ts'

const OPEN_TIMEOUT_MS = 60_000

type Action = 'renew leases' | 'acquire partitions' | 'release partitions' | 'read the routes' | 'leave'

/** This node's calls to the lease store. Each ends in bounded time, and the last failure of each kind is kept. */
export class LeaseClient {
  readonly #failures = new Map<Action, string>()
  /** Calls are numbered as they are issued. This has the number of the newest ended call of each kind. */
  readonly #newestEnded = new Map<Action, number>()
  readonly #renewals = new Set<Promise<unknown>>()
  #calls = 0
  #isOpen = false
  #releasing: { leases: Lease[]; done: Promise<void> } | undefined

  constructor(private readonly runtime: Runtime) {}

  /** The reasons why this node cannot keep or acquire leases right now. */
  get problems(): string[] {
    const vital: Action[] = ['renew leases', 'read the routes', 'acquire partitions']
    return vital.flatMap((action) => this.#failures.get(action) ?? [])
  }

  async open(): Promise<void> {
    const { leases } = this.runtime.settings
    const opening = leases.open()
    await this.#withTimeout(OPEN_TIMEOUT_MS, opening).catch((error: unknown) => {
      // If it opens after all, nobody else will close it.
      opening.then(() => leases.close()).catch(() => {})
      throw error
    })
    this.#isOpen = true
  }

  async fixPartitions(): Promise<void> {
    const { leases, service, partitions } = this.runtime.settings
    const stored = await this.#withTimeout(OPEN_TIMEOUT_MS, leases.fixPartitions(service, partitions))
    if (stored === partitions) return
    throw new Error(
      `The service "${service}" has ${stored} partitions in this store, but this node has partitions: ${partitions}. ` +
        `The count is fixed at the first start, so set partitions: ${stored}.`,
    )
  }

  async close(): Promise<void> {
    const { leases, leaseTtlMs } = this.runtime.settings
    if (!this.#isOpen) return
    this.#isOpen = false
    await this.#withTimeout(leaseTtlMs, leases.close())
  }

  renew(member: Member, leases: readonly Lease[]): Promise<Lease[]> {
    const { leases: store, service, leaseTtlMs: ttlMs } = this.runtime.settings
    const renewal = this.#call('renew leases', () => store.renew({ service, member, leases, ttlMs }))
    this.#renewals.add(renewal)
    return renewal.finally(() => this.#renewals.delete(renewal))
  }

  acquire(context: string, partitions: readonly number[]): Promise<Lease[]> {
    const { leases: store, service, leaseTtlMs: ttlMs } = this.runtime.settings
    const { node } = this.runtime
    return this.#call('acquire partitions', () => store.acquire({ service, node, context, partitions, ttlMs }))
  }

  /** A failure to acquire stops mattering when there is nothing left to acquire. */
  forgetAcquireFailure(): void {
    this.#failures.delete('acquire partitions')
  }

  routes(): Promise<Routes> {
    const { leases: store, service } = this.runtime.settings
    return this.#call('read the routes', () => store.routes(service))
  }

  /** Releases in one turn of the event loop share a call. It never rejects: an unreleased lease simply expires. */
  release(lease: Lease): Promise<void> {
    const { node, clock, settings } = this.runtime
    if (this.#releasing === undefined) {
      const leases: Lease[] = []
      const done = nextTurn(clock).then(() => {
        this.#releasing = undefined
        const release = (): Promise<void> => settings.leases.release({ service: settings.service, node, leases })
        return this.#call('release partitions', release).catch(() => {})
      })
      this.#releasing = { leases, done }
    }
    this.#releasing.leases.push(lease)
    return this.#releasing.done
  }

  /** It never rejects: a member that is not removed simply expires. */
  async leave(): Promise<void> {
    const { leases: store, service } = this.runtime.settings
    // A renewal that landed afterwards would bring the member back, and peers would plan partitions for it.
    await Promise.allSettled(this.#renewals)
    await this.#call('leave', () => store.leave(service, this.runtime.node)).catch(() => {})
  }

  async #call<T>(action: Action, call: () => Promise<T>): Promise<T> {
    const { leaseTtlMs } = this.runtime.settings
    const serial = ++this.#calls
    try {
      // Renewals overlap, so a slow one blocks nothing and gets longer. Other calls delay the next attempt.
      const answer = await this.#withTimeout(action === 'renew leases' ? leaseTtlMs : leaseTtlMs / 2, call())
      this.#record(action, serial, undefined)
      return answer
    } catch (error) {
      const failure = `The lease store failed to ${action}: ${errorText(error)}`
      this.#record(action, serial, failure)
      if (!this.#isOpen) throw error
      const message = `${failure}. Check the database and the network connection to it. This node keeps trying.`
      this.runtime.reporter.notify({ level: 'warn', kind: 'store-failing', subject: 'leases', message, error })
      throw error
    }
  }

  /** A call that ends after a newer one of its kind says nothing about the store as it is now. */
  #record(action: Action, serial: number, failure: string | undefined): void {
    if (serial < (this.#newestEnded.get(action) ?? 0)) return
    this.#newestEnded.set(action, serial)
    if (failure === undefined) this.#failures.delete(action)
    else this.#failures.set(action, failure)
  }

  async #withTimeout<T>(timeoutMs: number, call: Promise<T>): Promise<T> {
    const answer = await this.runtime.deadlines.within(this.runtime.clock.now() + timeoutMs, call)
    if (answer === TIMED_OUT) throw new Error(`The store gave no answer within ${timeoutMs} ms`)
    return answer
  }
}
