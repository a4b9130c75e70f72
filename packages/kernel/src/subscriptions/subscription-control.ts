import { errorText, keyProblem, MAX_ID_BYTES } from '@wow/cluster-core/toolkit'
import type { JoinedWrites } from '../checkpoint-store.ts'
import { progressOf, type SubscriptionProgress } from './status.ts'
import type { Subscriber } from './subscriber.ts'

/** One subscription, on all nodes at once. Each call goes to the store, and rejects if that fails. */
export interface SubscriptionControl {
  status(): Promise<SubscriptionProgress>
  /** Lets the parked aggregate, or each one, go on from where it failed. Resolves with how many there were. */
  resume(id?: string): Promise<number>
  /** Runs its `reset` and goes back before the first event, in one transaction. The events then come again. */
  rebuild(): Promise<void>
}

export function controlOf(subscriber: Subscriber): SubscriptionControl {
  const { kernel, subscription, checkpoints, key } = subscriber.parts
  const { calls, settings } = kernel
  return {
    async status() {
      const partitions = Array.from({ length: settings.partitions }, (_, partition) => partition)
      const progress = await calls.make('read checkpoints', () => checkpoints.read(key, { partitions }))
      return progressOf(subscription, progress.checkpoints, progress.setAside)
    },
    async resume(id) {
      const problem = id === undefined ? undefined : keyProblem('id', id, MAX_ID_BYTES)
      if (problem !== undefined) throw new TypeError(`resume: ${problem}`)
      const count = await calls.make('resume a subscription', () => checkpoints.resume(key, id))
      await subscriber.poll()
      return count
    },
    async rebuild() {
      const { name, reset, timeoutMs } = subscription
      if (reset === undefined)
        throw new TypeError(`rebuild: the subscription "${name}" has no reset that empties its read model`)
      const writes = { run: reset as JoinedWrites['run'], timeoutMs }
      const outcome = await calls.make('rewind a subscription', () => checkpoints.rewind(key, writes), timeoutMs)
      if (outcome === 'committed') return subscriber.poll()
      throw new Error(`The reset of "${name}" failed, so nothing changed: ${errorText(outcome.error)}`, {
        cause: outcome.error,
      })
    },
  }
}
