import { setTimeout as sleep } from 'node:timers/promises'
import type { Load, TurnReport } from './participant.ts'

const MAX_SAMPLES = 1 << 14

/** Keeps every nth latency, and doubles n whenever it is full. Timing each would be a good part of the fastest operations. */
class Latencies {
  readonly #samples = new Float64Array(MAX_SAMPLES)
  #kept = 0
  every = 1

  add(latencyMs: number): void {
    this.#samples[this.#kept++] = latencyMs
    if (this.#kept < MAX_SAMPLES) return
    this.#kept /= 2
    this.every *= 2
    for (let index = 0; index < this.#kept; index++) this.#samples[index] = this.#samples[2 * index]!
  }

  get samples(): Float64Array {
    return this.#samples.slice(0, this.#kept)
  }
}

/** `stop` ends arrivals before the load's duration does. */
export async function drive(operation: () => Promise<void>, load: Load, stop?: AbortSignal): Promise<TurnReport> {
  const latencies = new Latencies()
  const start = performance.now()
  let operations = 0
  let isOver = false

  /** Each caller waits for its answer. */
  async function caller(): Promise<void> {
    while (!isOver) {
      const before = operations++ % latencies.every === 0 ? performance.now() : undefined
      await operation()
      if (before === undefined) continue
      const after = performance.now()
      latencies.add(after - before)
      isOver = after - start >= load.durationMs
    }
  }

  /** Arrivals wait for nothing. Latency counts from when one was due, so a stall shows in all that it delays. */
  async function arrivals(gapMs: number): Promise<void> {
    let open = 0
    const send = async (dueAt: number, index: number): Promise<void> => {
      open++
      await operation()
      open--
      if (index % latencies.every === 0) latencies.add(performance.now() - dueAt)
    }
    const isDue = (): boolean => operations * gapMs < load.durationMs && !stop?.aborted
    while (isDue() || open > 0) {
      for (const now = performance.now(); isDue() && start + operations * gapMs <= now; operations++) {
        void send(start + operations * gapMs, operations)
      }
      await sleep(1)
    }
  }

  await ('perSecond' in load
    ? arrivals(1000 / load.perSecond)
    : Promise.all(Array.from({ length: load.inFlight }, caller)))
  return { operations, elapsedMs: performance.now() - start, latenciesMs: latencies.samples }
}
