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

export interface Tasks<Result> {
  readonly perSecond: number
  readonly signal: AbortSignal
  readonly start: (turn: number, dueAt: number) => Promise<Result>
}

/** Starts tasks at a steady rate until `during` ends, and then waits for them. Only then is a task's failure raised. */
export async function arriveDuring<Value, Result>(
  during: () => Promise<Value>,
  { perSecond, signal, start }: Tasks<Result>,
): Promise<{ seen: Value; results: Result[] }> {
  const tasks: Promise<Result>[] = []
  let over = false
  const [seen] = await Promise.all([
    during().finally(() => (over = true)),
    arrive({
      perSecond,
      isOver: () => over || signal.aborted,
      onDue(dueAt) {
        const task = start(tasks.length, dueAt)
        task.catch(() => {})
        tasks.push(task)
      },
    }),
  ])
  return { seen, results: await Promise.all(tasks) }
}
