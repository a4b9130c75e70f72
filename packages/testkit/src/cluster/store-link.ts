import { StoreError, type Clock } from '@wow/cluster-core'
import type { Store } from '@wow/kernel'
import { z } from 'zod'
import type { VirtualProcess } from './virtual-process.ts'

export const STORE_FAULT_KINDS = [
  'hang',
  'slow',
  'refuse',
  'fail-before-commit',
  'fail-after-commit',
  'commit-late',
] as const

export interface StoreFault {
  /** `refuse` fails a call and says that nothing changed. After any other failure that is left open. */
  readonly kind: (typeof STORE_FAULT_KINDS)[number]
  /** Default: both. */
  readonly part?: 'leases' | 'log' | undefined
  /** The chance that it hits a given call. Default: 1. */
  readonly probability?: number | undefined
  /** For `slow` and `commit-late`: up to how late. Default: 1,000. */
  readonly delayMs?: number | undefined
}

export const storeFaultSchema = z.strictObject({
  kind: z.enum(STORE_FAULT_KINDS),
  part: z.enum(['leases', 'log']).optional(),
  probability: z.number().min(0).max(1).optional(),
  delayMs: z.number().nonnegative().optional(),
})

export interface StoreLinkSetup {
  readonly world: Clock
  readonly process: VirtualProcess
  /** Each way, up to this long. */
  readonly latencyMs: number
  /** How often the log has gone back in time. */
  readonly rewinds: () => number
  /** Called when the node has heard an answer, before it acts on it. */
  readonly onAnswer: (method: string) => void
}

/** One node's way to the shared store: calls take time, and faults strike them. */
export class StoreLink {
  readonly faults = new Set<StoreFault>()

  constructor(private readonly setup: StoreLinkSetup) {}

  to({ leases, log }: Store): Store {
    return { leases: this.#wrap('leases', leases), log: this.#wrap('log', log) }
  }

  #wrap<Port extends object>(part: 'leases' | 'log', port: Port): Port {
    return new Proxy(port, {
      get: (target, method) => {
        const member: unknown = Reflect.get(target, method)
        if (typeof member === 'object' && member !== null) return this.#wrap(part, member)
        if (typeof member !== 'function') return member
        return async (...args: unknown[]) => {
          const rewinds = this.setup.rewinds()
          const usesRows = part === 'log' && method !== 'open' && method !== 'close'
          // A database that goes back ends its connections, so no call from before can take effect afterwards.
          const apply = (): Promise<unknown> =>
            usesRows && this.setup.rewinds() !== rewinds
              ? Promise.reject(new Error('The connection to the store was lost'))
              : member.apply(target, args)
          const call = this.#call(part, hasJoinedWrites(method, args) ? () => this.#onceRunning(apply) : apply)
          const answer = await this.setup.process.hear(call)
          this.setup.onAnswer(String(method))
          return answer
        }
      },
    })
  }

  async #call(part: 'leases' | 'log', apply: () => Promise<unknown>): Promise<unknown> {
    const { world, latencyMs } = this.setup
    const fault = [...this.faults].find(
      (each) => (each.part ?? part) === part && world.random() < (each.probability ?? 1),
    )
    const { kind, delayMs = 1000 } = fault ?? {}
    const travel = (): Promise<void> => this.#upTo(kind === 'slow' ? delayMs : latencyMs)
    await travel()
    if (kind === 'refuse') throw new StoreError('The store refused the call', { unchanged: true })
    if (kind === 'fail-before-commit') throw new Error('The connection to the store was lost')
    if (kind === 'commit-late') {
      this.#upTo(delayMs)
        .then(apply)
        .catch(() => {})
      throw new Error('The call to the store timed out')
    }
    // Half of the calls that hang have had their effect.
    const answer = kind === 'hang' && world.random() < 0.5 ? undefined : await apply()
    if (kind === 'hang') await new Promise(() => {})
    await travel()
    if (kind === 'fail-after-commit') throw new Error('The connection to the store was lost')
    return answer
  }

  /** Joined writes are the node's own code, which waits while it is frozen and never runs once it is killed. */
  async #onceRunning(apply: () => Promise<unknown>): Promise<unknown> {
    const { process } = this.setup
    while (process.state !== 'running') await process.hear(Promise.resolve())
    return apply()
  }

  #upTo(delayMs: number): Promise<void> {
    const { world } = this.setup
    return new Promise((resolve) => world.setTimer(delayMs * world.random(), resolve))
  }
}

function hasJoinedWrites(method: string | symbol, args: readonly unknown[]): boolean {
  return method === 'rewind' || (method === 'commit' && args[2] !== undefined)
}
