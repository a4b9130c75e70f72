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
  /** `refuse` fails a call and says that nothing changed. After any other failure, the call may have taken effect. */
  readonly kind: (typeof STORE_FAULT_KINDS)[number]
  /** Default: both. */
  readonly part?: 'leases' | 'log' | undefined
  /** The chance that the fault affects a given call. Default: 1. */
  readonly probability?: number | undefined
  /** For `slow` and `commit-late`: the longest delay. Default: 1,000. */
  readonly delayMs?: number | undefined
}

export const storeFaultSchema = z.strictObject({
  kind: z.enum(STORE_FAULT_KINDS),
  part: z.enum(['leases', 'log']).optional(),
  probability: z.number().min(0).max(1).optional(),
  delayMs: z.number().nonnegative().optional(),
})

const CONNECTION_LOST = 'The connection to the store was lost'

export interface StoreLinkSetup {
  readonly world: Clock
  readonly process: VirtualProcess
  /** Waits as long as a call or its answer takes on the way. */
  readonly travel: (world: Clock) => Promise<void>
  /** How often the log has gone back in time. */
  readonly rewinds: () => number
  /** Called when the node has received an answer, before it acts on it. */
  readonly onAnswer?: ((method: string) => void) | undefined
}

/** One node's connection to the shared store, where calls take time and can fail. */
export class StoreLink {
  readonly faults = new Set<StoreFault>()

  constructor(private readonly setup: StoreLinkSetup) {}

  to({ leases, log }: Store): Store {
    return { leases: this.#wrap('leases', leases), log: this.#wrap('log', log) }
  }

  #wrap<Port extends object>(part: 'leases' | 'log', port: Port): Port {
    return interceptCalls(port, async (method, args, proceed) => {
      const rewinds = this.setup.rewinds()
      const usesRows = part === 'log' && method !== 'open' && method !== 'close'
      // A database that goes back in time ends its connections, so no earlier call can take effect afterwards.
      const apply = (): Promise<unknown> =>
        usesRows && this.setup.rewinds() !== rewinds ? Promise.reject(new Error(CONNECTION_LOST)) : proceed()
      const hasJoinedWrites =
        method === 'checkpoints.rewind' || (method === 'checkpoints.commit' && args[2] !== undefined)
      const call = this.#call(part, hasJoinedWrites ? () => this.#onceRunning(apply) : apply)
      const answer = await this.setup.process.hear(call)
      this.setup.onAnswer?.(method)
      return answer
    })
  }

  async #call(part: 'leases' | 'log', apply: () => Promise<unknown>): Promise<unknown> {
    const { world } = this.setup
    const fault = [...this.faults].find(
      (each) => (each.part ?? part) === part && world.random() < (each.probability ?? 1),
    )
    const { kind, delayMs = 1000 } = fault ?? {}
    const travel = (): Promise<void> => (kind === 'slow' ? randomDelay(world, delayMs) : this.setup.travel(world))
    await travel()
    if (kind === 'refuse') throw new StoreError('The store refused the call', { unchanged: true })
    if (kind === 'fail-before-commit') throw new Error(CONNECTION_LOST)
    if (kind === 'commit-late') {
      randomDelay(world, delayMs)
        .then(apply)
        .catch(() => {})
      throw new Error('The call to the store timed out')
    }
    // Half of the calls that hang have had their effect.
    const answer = kind === 'hang' && world.random() < 0.5 ? undefined : await apply()
    if (kind === 'hang') await new Promise(() => {})
    await travel()
    if (kind === 'fail-after-commit') throw new Error(CONNECTION_LOST)
    return answer
  }

  /** Joined writes are the node's own code, which waits while it is frozen and never runs once it is killed. */
  async #onceRunning(apply: () => Promise<unknown>): Promise<unknown> {
    const { process } = this.setup
    while (process.state !== 'running') await process.hear(Promise.resolve())
    return apply()
  }
}

export function randomDelay(world: Clock, maxMs: number): Promise<void> {
  return new Promise((resolve) => world.setTimer(maxMs * world.random(), resolve))
}

type Interceptor = (method: string, args: unknown[], proceed: () => Promise<unknown>) => Promise<unknown>

/** Passes every call on the port to `intercept`. The methods of nested ports have names like `snapshots.save`. */
export function interceptCalls<Port extends object>(port: Port, intercept: Interceptor, prefix = ''): Port {
  return new Proxy(port, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key)
      const name = prefix + String(key)
      if (typeof member === 'object' && member !== null) return interceptCalls(member, intercept, `${name}.`)
      if (typeof member !== 'function') return member
      return (...args: unknown[]) => intercept(name, args, () => member.apply(target, args))
    },
  })
}
