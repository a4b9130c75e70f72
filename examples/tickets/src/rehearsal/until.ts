import { setTimeout as sleep } from 'node:timers/promises'

/** Polls until `find` gives something, or the run is over. */
export async function until<Found>(
  find: () => Found | Promise<Found>,
  signal: AbortSignal,
): Promise<NonNullable<Found>> {
  for (;;) {
    const found = await find()
    if (found) return found
    await sleep(25, undefined, { signal })
  }
}
