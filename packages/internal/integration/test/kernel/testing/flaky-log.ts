import { StoreError } from '@wow/cluster-core'
import type { Append, CompleteEventLog, FindRequest, LoadRequest, OptionalPorts, PageLimits } from '@wow/kernel'

type Port = keyof OptionalPorts
type Method =
  'append' | 'load' | 'find' | 'close' | { [Name in Port]: `${Name}.${keyof OptionalPorts[Name] & string}` }[Port]

/** Takes the place of one call. `proceed` makes the real one. */
export type Fault = (proceed: () => Promise<unknown>) => Promise<unknown>

export const hang: Fault = () => new Promise(() => {})
export const failUnchanged: Fault = () => Promise.reject(new StoreError('the disk is full', { unchanged: true }))
export const failBeforeCommit: Fault = () => Promise.reject(new Error('connection lost'))
export const failAfterCommit: Fault = (proceed) => proceed().then(() => failBeforeCommit(proceed))

/** One node's view of a log: it records the calls, and harms those that it is told to. */
export class FlakyLog implements CompleteEventLog {
  batching: CompleteEventLog['batching']
  readonly appends: (readonly Append[])[] = []
  readonly loads: (readonly LoadRequest[])[] = []
  readonly finds: (readonly FindRequest[])[] = []
  readonly snapshots = this.#flaky('snapshots')
  readonly erasure = this.#flaky('erasure')
  readonly history = this.#flaky('history')
  readonly scanner = this.#flaky('scanner')
  readonly feed = this.#flaky('feed')
  readonly checkpoints = this.#flaky('checkpoints')
  isOpen = false
  readonly #log: CompleteEventLog
  readonly #faults = new Map<Method, { readonly fault: Fault; times: number }>()

  constructor(log: CompleteEventLog) {
    this.#log = log
    this.batching = log.batching
  }

  /** Replaces any earlier fault of that method. Returns the way to heal it. */
  inject(method: Method, fault: Fault, times = Infinity): () => void {
    this.#faults.set(method, { fault, times })
    return () => void this.#faults.delete(method)
  }

  /** The next call stays open, before or after it has had its effect, until the returned function is called. */
  hold(method: Method, moment: 'before' | 'after' = 'before'): () => void {
    const { promise: released, resolve } = Promise.withResolvers<void>()
    this.inject(
      method,
      (proceed) => (moment === 'before' ? released.then(proceed) : proceed().finally(() => released)),
      1,
    )
    return resolve
  }

  /** Every append fails in doubt, until the returned function lets the first of them commit after all. */
  commitLate(): () => Promise<unknown> {
    const lost: (() => Promise<unknown>)[] = []
    const heal = this.inject('append', (proceed) => (lost.push(proceed), failBeforeCommit(proceed)))
    return () => (heal(), lost[0]!())
  }

  forgetCalls(): void {
    this.appends.length = this.loads.length = this.finds.length = 0
  }

  async open(): Promise<void> {
    await this.#log.open()
    this.isOpen = true
  }

  append(batch: readonly Append[]) {
    this.appends.push(batch.map(({ stream, previousToken, rows }) => structuredClone({ stream, previousToken, rows })))
    return this.#call('append', () => this.#log.append(batch))
  }

  load(requests: readonly LoadRequest[], limits: PageLimits) {
    this.loads.push(requests)
    return this.#call('load', () => this.#log.load(requests, limits))
  }

  find(requests: readonly FindRequest[]) {
    this.finds.push(requests)
    return this.#call('find', () => this.#log.find(requests))
  }

  close() {
    this.isOpen = false
    return this.#call('close', () => this.#log.close())
  }

  #flaky<Name extends Port>(name: Name): OptionalPorts[Name] {
    const call = (method: string, args: unknown[]) => {
      const port = this.#log[name] as unknown as Record<string, (...args: unknown[]) => Promise<unknown>>
      return this.#call(`${name}.${method}` as Method, () => port[method]!(...args))
    }
    return new Proxy({} as OptionalPorts[Name], {
      get:
        (_, method) =>
        (...args: unknown[]) =>
          call(String(method), args),
    })
  }

  #call<T>(method: Method, proceed: () => Promise<T>): Promise<T> {
    const entry = this.#faults.get(method)
    return entry && entry.times-- > 0 ? (entry.fault(proceed) as Promise<T>) : proceed()
  }
}
