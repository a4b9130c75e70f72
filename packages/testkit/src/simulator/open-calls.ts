import { errorText } from '@wow/cluster-core/toolkit'
import type { TestCaller } from '../cluster/test-caller.ts'
import type { TestCluster } from '../cluster/test-cluster.ts'
import type { Journal } from './journal.ts'

export interface TimedCall {
  readonly caller: TestCaller
  readonly name: string
  readonly timeoutMs: number
}

/** Starts calls when they are due, and checks that each ends in time and without throwing. */
export class OpenCalls {
  readonly #open = new Set<TimedCall>()
  #scheduled = 0

  constructor(
    private readonly cluster: TestCluster,
    private readonly journal: Journal,
  ) {}

  /** The calls of killed nodes and clients never end, and do not count. */
  get busy(): boolean {
    return this.#scheduled > 0 || [...this.#open].some(({ caller }) => caller.process.state !== 'killed')
  }

  /** After the delay, acts through a running node or client, which may be stopping. */
  after(delayMs: number, pick: number, act: (caller: TestCaller) => Promise<unknown>): void {
    this.#scheduled++
    this.cluster.clock.setTimer(delayMs, () => {
      this.#scheduled--
      const running = this.cluster.callers.filter(
        ({ process, membership }) => process.state === 'running' && membership !== 'left',
      )
      if (running.length === 0) return
      act(running[pick % running.length]!).catch((error: unknown) => this.journal.violate('threw', errorText(error)))
    })
  }

  async timed<T>(call: TimedCall, make: () => Promise<T>): Promise<T | undefined> {
    const { caller, name, timeoutMs } = call
    const { clock } = this.cluster
    const dueAt = clock.now() + timeoutMs
    this.#open.add(call)
    try {
      return await make()
    } catch (error) {
      this.journal.violate('threw', `${name} threw: ${errorText(error)}`)
      return undefined
    } finally {
      this.#open.delete(call)
      // A frozen process cannot keep its timeout.
      const lateMs = clock.now() - Math.max(dueAt, caller.process.thawedAt)
      if (lateMs > 0.001)
        this.journal.violate('late-answer', `${name} settled ${lateMs.toFixed(3)} ms after its timeout`)
    }
  }
}
