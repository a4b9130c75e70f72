import type { Load, TurnReport } from './participant.ts'

const MAX_SAMPLES = 1 << 16

/** Keeps a fixed number of operations in flight. Latencies are a uniform sample of all of them. */
export async function drive(operation: () => Promise<void>, { inFlight, durationMs }: Load): Promise<TurnReport> {
  const samples = new Float64Array(MAX_SAMPLES)
  const start = performance.now()
  let operations = 0
  async function loop(): Promise<void> {
    for (let before = performance.now(); before - start < durationMs;) {
      await operation()
      const after = performance.now()
      const slot = operations < MAX_SAMPLES ? operations : Math.floor(Math.random() * (operations + 1))
      if (slot < MAX_SAMPLES) samples[slot] = after - before
      operations++
      before = after
    }
  }
  await Promise.all(Array.from({ length: inFlight }, loop))
  return { operations, elapsedMs: performance.now() - start, latenciesMs: samples.slice(0, operations) }
}
