// Runs seeds until none is left. All workers draw them from one shared counter.
import { parentPort, workerData } from 'node:worker_threads'
import { simulateCluster, type Coverage, type SimulationOptions } from '@wow/testkit'

export interface WorkerSetup {
  readonly drawn: Int32Array
  readonly from: number
  readonly seeds: number
  readonly shape: Pick<SimulationOptions, 'nodes' | 'partitions'>
}

export interface SeedResult {
  readonly seed: number
  readonly failed: boolean
  readonly elapsedMs: number
  readonly coverage: Coverage
}

const { drawn, from, seeds, shape } = workerData as WorkerSetup

// A seed makes hundreds of errors whose stacks nobody reads. A replay of the seed has them.
Error.stackTraceLimit = 0

for (let index = Atomics.add(drawn, 0, 1); index < seeds; index = Atomics.add(drawn, 0, 1)) {
  const [seed, startedAt] = [from + index, performance.now()]
  const { violations, coverage } = await simulateCluster({ seed, ...shape }).catch((cause: unknown) => {
    throw new Error(`The seed ${seed} threw`, { cause })
  })
  const result: SeedResult = { seed, failed: violations.length > 0, elapsedMs: performance.now() - startedAt, coverage }
  // Later seeds no longer matter. Earlier ones still finish, so the failure that is reported is always the first.
  if (result.failed) Atomics.store(drawn, 0, seeds)
  parentPort!.postMessage(result)
}
