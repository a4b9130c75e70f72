import { setTimeout as sleep } from 'node:timers/promises'

const LIMIT_MS = 240_000

export async function until(what: string, holds: () => boolean | Promise<boolean>, pollMs = 5): Promise<void> {
  const deadline = performance.now() + LIMIT_MS
  while (!(await holds())) {
    if (performance.now() > deadline) throw new Error(`Gave up after ${LIMIT_MS / 1000} s of waiting until ${what}`)
    await sleep(pollMs)
  }
}
