import type { Clock } from '@wow/cluster-core'
import { errorText, keyProblem, MAX_ID_BYTES, nextTurn } from '@wow/cluster-core/internal'
import type { LogClient } from '../log/log-client.ts'
import type { JoinedWrites } from '../ports/checkpoint-store.ts'
import { inThisContext } from './in-this-context.ts'
import { LONG_LISTS, progressOf, type SubscriptionProgress } from './status.ts'
import { keyOf, type Subscription } from './subscription.ts'

/** One subscription, on all nodes at once. Each call goes to the store, and rejects if that fails. */
export interface SubscriptionControl {
  /** It lists up to 100 aggregates of each kind. */
  status(): Promise<SubscriptionProgress>
  /** Lets the parked aggregate, or each one, go on from where it failed. Resolves with how many there were. */
  resume(id?: string): Promise<number>
  /** Runs its `reset` and goes back before the first event, in one transaction. The events then come again. */
  rebuild(): Promise<void>
}

export function controlOf(
  log: LogClient,
  { service, clock }: { readonly service: string; readonly clock: Clock },
  subscription: Subscription,
  onChange: () => Promise<void>,
): SubscriptionControl {
  const checkpoints = log.store.checkpoints!
  const key = keyOf(service, subscription)
  return {
    async status() {
      const progress = await log.call('read checkpoints', () => checkpoints.read(key, {}))
      // On a store in this process, a loop that waits for `lag` to fall would otherwise keep the handler from running.
      await nextTurn(clock)
      return progressOf(subscription, progress.checkpoints, progress.setAside, LONG_LISTS)
    },
    async resume(id) {
      const problem = id === undefined ? undefined : keyProblem('id', id, MAX_ID_BYTES)
      if (problem !== undefined) throw new TypeError(`resume: ${problem}`)
      const count = await log.call('resume a subscription', () => checkpoints.resume(key, id))
      await onChange()
      return count
    },
    async rebuild() {
      const { name, reset, timeoutMs } = subscription
      if (reset === undefined)
        throw new TypeError(`rebuild: the subscription "${name}" has no reset that empties its read model`)
      const writes = { run: inThisContext(reset as JoinedWrites['run']), timeoutMs }
      const outcome = await log.call('rewind a subscription', () => checkpoints.rewind(key, writes), timeoutMs)
      if (outcome === 'committed') return onChange()
      throw new Error(`The reset of "${name}" failed, so nothing changed: ${errorText(outcome.error)}`, {
        cause: outcome.error,
      })
    },
  }
}
