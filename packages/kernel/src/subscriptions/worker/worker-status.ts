import { progressOf, SHORT_LISTS, shortened, type SubscriptionStatus } from '../status.ts'
import type { Subscription } from '../subscription.ts'
import type { Worker } from './worker.ts'

/** From the worker's memory, so it also has the failures that are not stored. */
export function statusOf(
  subscription: Subscription,
  worker: Worker | undefined,
  now: number,
): Omit<SubscriptionStatus, 'handledEvents'> {
  const own = [...(worker?.ledger.checkpoints.values() ?? [])]
  const checkpoints = own.map(({ slot, kind, partition, offset, unsaved }) => {
    const { lastOffset = offset, nextTime = null } = worker!.inbox.knownEnd(slot) ?? {}
    return { kind, partition, offset, lastOffset, nextTime: unsaved[0]?.time ?? nextTime }
  })
  const unfinished = own.flatMap(({ backlogs }) => [...backlogs.values()].filter(({ isFinished }) => !isFinished))
  const setAside = unfinished.map((backlog) => ({
    ...backlog.toEntry(),
    lastPosition: backlog.passedPosition,
    time: backlog.time,
  }))
  const progress = progressOf(
    subscription,
    { checkpoints, setAside, nextTime: worker?.inbox.peek()?.row.time },
    now,
    SHORT_LISTS,
  )
  return {
    ...progress,
    error: shortened(worker?.scheduler.error ?? progress.error, SHORT_LISTS),
    partitions: new Set(own.map(({ partition }) => partition)).size,
    unreadableCount: unfinished.filter((backlog) => worker!.scheduler.isUnreadable(backlog)).length,
    isBackingOff: worker?.scheduler.isInOutage ?? false,
  }
}
