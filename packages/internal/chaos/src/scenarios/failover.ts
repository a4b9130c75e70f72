import { backIn } from '../findings.ts'
import type { Scenario } from '../scenario.ts'
import { runFault } from './fault.ts'

/** For this long the primary acknowledges commits that the replica never gets. */
const LAG_MS = 1000
/** Long enough for the steady load to reach every account again. */
const AFTERMATH_MS = 6000

export function replicaPromoted(delayMs: number): Scenario {
  return {
    title: `Replica promoted after ${delayMs / 1000} s`,
    replicated: true,
    async run(arena) {
      const { database, replica, proxy } = arena
      const gap = { from: 0, until: 0 }
      const outcome = await runFault(arena, {
        counting: 'all',
        async inject() {
          gap.from = performance.now()
          await replica!.catchUp()
          replica!.pause()
          await arena.wait(LAG_MS)
          await database.shutDown('immediate')
          gap.until = performance.now()
          await arena.wait(delayMs)
          await replica!.promote()
          proxy!.redirect(replica!.port)
          const from = performance.now()
          await arena.wait(AFTERMATH_MS)
          return (tries) => [backIn(tries, { from, barMs: 3000 })]
        },
      })
      return { ...outcome, mayBeLost: ({ startedAt, endedAt }) => endedAt! >= gap.from && startedAt! <= gap.until }
    },
  }
}
