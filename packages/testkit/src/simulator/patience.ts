import type { TestCluster } from '../cluster/test-cluster.ts'

/** Far more than any bounded wait in a run can take. */
export const PATIENCE_MS = 60_000
export const STEP_MS = 100

/** Moves time on until the condition holds. False if it does not within the patience. */
export async function soon(cluster: TestCluster, condition: () => boolean): Promise<boolean> {
  for (let waitedMs = 0; !condition(); waitedMs += STEP_MS) {
    if (waitedMs >= PATIENCE_MS) return false
    await cluster.advance(STEP_MS)
  }
  return true
}

export async function expectSoon(cluster: TestCluster, complaint: string, condition: () => boolean): Promise<void> {
  if (!(await soon(cluster, condition))) throw new Error(`${complaint} after ${PATIENCE_MS} ms`)
}
