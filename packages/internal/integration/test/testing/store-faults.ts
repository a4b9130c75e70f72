// Faults in chosen calls to a store. `breakStore` of the testkit affects all calls, or random ones.
import { StoreError, type Clock } from '@wow/cluster-core'
import type { VirtualProcess } from '@wow/testkit'
import { interceptCalls } from './harness.ts'
import { sleep } from './sleep.ts'

/** Takes the place of one call. `proceed` makes the real call. */
export type Fault = (proceed: () => Promise<unknown>) => Promise<unknown>

export const hang: Fault = () => new Promise(() => {})
export const failUnchanged: Fault = () => Promise.reject(new StoreError('the disk is full', { unchanged: true }))
export const failBeforeCommit: Fault = () => Promise.reject(new Error('connection lost'))
export const failAfterCommit: Fault = (proceed) => proceed().then(() => failBeforeCommit(proceed))

interface FaultScope<Method> {
  /** Default: every method. */
  readonly only?: Method
  /** Before the store gets the call, or after it has carried it out. Default: `request`. */
  readonly on?: 'request' | 'answer'
  /** Default: no limit. */
  readonly times?: number
}

/** Records one node's calls to the leases or the log, and injects faults into them. */
export class StoreSpy<Port extends object, Method extends string = keyof Port & string> {
  /** Give this to the node. */
  readonly port: Port
  readonly calls: { readonly method: Method; readonly at: number; readonly args: unknown[] }[] = []
  readonly #faults = new Set<{ readonly method: Method | undefined; readonly fault: Fault; times: number }>()

  constructor(
    port: Port,
    private readonly clock: Clock,
    process: VirtualProcess,
  ) {
    this.port = interceptCalls(port, (method, args, proceed) => {
      this.calls.push({ method: method as Method, at: clock.now(), args })
      return process.hear(this.#withFaults(method, proceed)())
    })
  }

  count(method?: Method, since = 0): number {
    return this.calls.filter((call) => call.at >= since && call.method === (method ?? call.method)).length
  }

  /**
   * Applies the fault to later calls of one method, or of all methods. A call passes through its faults in the order in
   * which they were injected. Returns a function that removes the fault. The methods below are shorthands for this one.
   */
  inject(method: Method | undefined, fault: Fault, times = Infinity): () => void {
    const entry = { method, fault, times }
    this.#faults.add(entry)
    return () => void this.#faults.delete(entry)
  }

  /** The call goes on when the promise that `pause` returns has resolved. */
  intercept(pause: () => unknown, { only, on = 'request', times }: FaultScope<Method> = {}): () => void {
    const before: Fault = (proceed) => Promise.resolve(pause()).then(proceed)
    const after: Fault = (proceed) => proceed().finally(pause)
    return this.inject(only, on === 'request' ? before : after, times)
  }

  hang(scope?: FaultScope<Method>): () => void {
    return this.intercept(() => new Promise(() => {}), scope)
  }

  fail(scope?: FaultScope<Method>): () => void {
    return this.intercept(() => Promise.reject(new Error('the database is down')), scope)
  }

  delay(delayMs: number, scope?: FaultScope<Method>): () => void {
    return this.intercept(() => sleep(this.clock, delayMs), scope)
  }

  /** The next call stays open, before or after it has had its effect, until the returned function is called. */
  hold(only: Method, moment: 'before' | 'after' = 'before'): () => void {
    const { promise: released, resolve } = Promise.withResolvers<void>()
    this.intercept(() => released, { only, on: moment === 'before' ? 'request' : 'answer', times: 1 })
    return resolve
  }

  #withFaults(method: string, realCall: () => Promise<unknown>): () => Promise<unknown> {
    return [...this.#faults]
      .filter((entry) => (entry.method ?? method) === method)
      .reduceRight((proceed, entry) => () => (entry.times-- > 0 ? entry.fault(proceed) : proceed()), realCall)
  }
}
