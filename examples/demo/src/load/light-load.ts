import { randomInt } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { sendUntilFinal, type LoadOptions } from './load.ts'
import { randomCommand } from './workload.ts'

const CALLERS = 5
const MAX_PAUSE_MS = 200
const BUSY_ACCOUNTS = 4

/** About 50 commands a second, a third of them for a few busy accounts. It ends only by rejecting. */
export async function runLightLoad({ targets, signal }: Pick<LoadOptions, 'targets' | 'signal'>): Promise<void> {
  let sent = 0
  async function caller(): Promise<void> {
    for (;;) {
      const turn = sent++
      const command = randomCommand(turn, randomInt(3) === 0 ? BUSY_ACCOUNTS : undefined)
      await sendUntilFinal(command, { targets, signal, turn, onAttempt() {} })
      await sleep(randomInt(MAX_PAUSE_MS), undefined, { signal })
    }
  }
  await Promise.all(Array.from({ length: CALLERS }, caller))
}
