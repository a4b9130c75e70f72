import { setTimeout as sleep } from 'node:timers/promises'

export interface Arrivals {
  readonly perSecond: number
  readonly isOver: () => boolean
  readonly onDue: (dueAt: number) => void
}

/** An open loop: arrivals keep their rate whatever becomes of the earlier ones, and catch up after a stall. */
export async function arrive({ perSecond, isOver, onDue }: Arrivals): Promise<void> {
  let dueAt = performance.now()
  while (!isOver()) {
    for (const now = performance.now(); dueAt <= now; dueAt += 1000 / perSecond) onDue(dueAt)
    await sleep(1)
  }
}
