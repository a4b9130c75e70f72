import type { FirstTry } from '../back-in.ts'
import { describeTries } from '../findings.ts'
import type { Arena, Finding, Outcome } from '../scenario.ts'
import { underSteadyLoad } from '../steady-load.ts'

/** Long enough for the steady load to reach every account. */
const WARM_UP_MS = 2000

/** Judges the first tries that count, once all have ended. */
export type Judge = (tries: readonly FirstTry[]) => Finding[]

export interface Fault {
  /** Whose commands count: those sent through every node, or through all but the victim. */
  readonly counting: 'all' | 'bystanders'
  /** Runs under the load, which ends when it does. */
  inject(faultAt: number): Promise<Judge>
}

export async function runFault(arena: Arena, { counting, inject }: Fault): Promise<Outcome> {
  const { seen, tries, exchanges } = await underSteadyLoad(arena, async () => {
    await arena.wait(WARM_UP_MS)
    const faultAt = performance.now()
    return { faultAt, judge: await inject(faultAt) }
  })
  const counted = tries.filter(({ via }) => counting === 'all' || via !== arena.victim.name)
  return { exchanges, findings: seen.judge(counted), notes: describeTries(counted, seen.faultAt) }
}
