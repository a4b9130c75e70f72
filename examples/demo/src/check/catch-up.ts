import { setTimeout as sleep } from 'node:timers/promises'
import type { BankProcess } from '../processes/bank-process.ts'

const CATCH_UP_LIMIT_MS = 30_000
const POLL_MS = 50

/** Resolves when the subscription has no lag, or its time is over. The checks then show what it has left undone. */
export async function waitForCatchUp(
  process: BankProcess,
  name: 'balances' | 'transfers',
  signal: AbortSignal,
): Promise<void> {
  for (const deadline = performance.now() + CATCH_UP_LIMIT_MS; performance.now() < deadline;) {
    if ((await process.call('progress', name))?.lag === 0) return
    await sleep(POLL_MS, undefined, { signal })
  }
}
