import { once } from 'node:events'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import type { SeedResult, WorkerSetup } from './worker.ts'

/** Runs the seeds on all cores, up to the first that fails. */
export async function sweep(setup: Omit<WorkerSetup, 'drawn'>, onResult: (result: SeedResult) => void): Promise<void> {
  const workerData: WorkerSetup = { ...setup, drawn: new Int32Array(new SharedArrayBuffer(4)) }
  const workers = Array.from({ length: Math.min(availableParallelism(), setup.seeds) }, () =>
    new Worker(new URL('worker.ts', import.meta.url), { workerData }).on('message', onResult),
  )
  try {
    const exits = await Promise.all(workers.map((worker) => once(worker, 'exit')))
    if (exits.some(([code]) => code !== 0)) throw new Error('A worker ended in the middle of a seed')
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()))
  }
}
