import type { TestCluster } from '../cluster/test-cluster.ts'

/** Far more than any bounded wait in a run can take. */
export const MAX_WAIT_MS = 60_000
export const STEP_MS = 100

/** Moves time on until the condition holds. False if it does not within the limit. */
export async function soon(cluster: TestCluster, condition: () => boolean, limitMs = MAX_WAIT_MS): Promise<boolean> {
  for (let waitedMs = 0; !condition(); waitedMs += STEP_MS) {
    if (waitedMs >= limitMs) return false
    await cluster.advance(STEP_MS)
  }
  return true
}

export async function expectSoon(cluster: TestCluster, problem: string, condition: () => boolean): Promise<void> {
  if (!(await soon(cluster, condition))) throw new Error(`${problem} after ${MAX_WAIT_MS} ms`)
}
