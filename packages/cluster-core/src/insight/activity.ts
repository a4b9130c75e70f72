import type { AggregateKey } from '../partition.ts'
import { ResultCodes, type Result } from '../results.ts'
import type { Deadline, DeadlineQueue } from '../time/deadline-queue.ts'
import { HotKeys, type HotKey } from './hot-keys.ts'

/** How long recording continues after the last report. */
const RECORDING_MS = 15_000
/** Further rejections count as `other`. */
const MAX_CODES = 64
const FIRST_BOUND_MS = 1 / 32
const BUCKETS_PER_DOUBLING = 4
const BUCKETS = 96

/** Cumulative counts, recorded only while reports are being requested. For a rate, compare two reports. */
export interface ActivityReport {
  /**
   * The results produced here, for this node's callers or for others. Summed over all nodes, each call counts once.
   * One node's count can be off by the replies that are in transit.
   */
  readonly results: { readonly status: Result['status']; readonly code: string; readonly count: number }[]
  /** Histograms for local calls (`send`) and received forwards (`receive`), in order and without empty buckets. */
  readonly latency: Record<'send' | 'receive', { readonly upToMs: number; readonly count: number }[]>
  /** The busiest keys on this node in the last seconds, estimated from a sample. */
  readonly hotKeys: HotKey[]
}

/** What a node has been doing. It costs nothing until a report is asked for. */
export class Activity {
  isRecording = false
  readonly #results = new Map<Result['status'], Map<string, number>>()
  readonly #latency = { send: new Float64Array(BUCKETS), receive: new Float64Array(BUCKETS) }
  readonly #hotKeys: HotKeys
  #end: Deadline | undefined
  #isClosed = false

  constructor(private readonly deadlines: DeadlineQueue) {
    this.#hotKeys = new HotKeys(deadlines.clock)
  }

  /** Both the peer and the caller's node count a forwarded result, so the router subtracts it once with -1. */
  count({ status, code }: Result, change: 1 | -1): void {
    let byCode = this.#results.get(status)
    if (byCode === undefined) this.#results.set(status, (byCode = new Map()))
    const key = byCode.size < MAX_CODES || byCode.has(code) || Object.hasOwn(ResultCodes, code) ? code : 'other'
    byCode.set(key, (byCode.get(key) ?? 0) + change)
  }

  time(stage: 'send' | 'receive', elapsedMs: number): void {
    const bucket = Math.ceil(BUCKETS_PER_DOUBLING * Math.log2(elapsedMs / FIRST_BOUND_MS))
    this.#latency[stage][Math.min(Math.max(bucket, 0), BUCKETS - 1)]!++
  }

  ran(key: AggregateKey): void {
    this.#hotKeys.add(key)
  }

  report(): ActivityReport {
    if (!this.#isClosed) this.#record()
    return {
      results: [...this.#results].flatMap(([status, byCode]) =>
        Array.from(byCode, ([code, count]) => ({ status, code, count })),
      ),
      latency: { send: bucketsOf(this.#latency.send), receive: bucketsOf(this.#latency.receive) },
      hotKeys: this.#hotKeys.top(),
    }
  }

  /** From now on a report sets no timer, which would keep the process up. */
  close(): void {
    this.#isClosed = true
  }

  #record(): void {
    const { deadlines } = this
    this.isRecording = true
    deadlines.cancel(this.#end)
    this.#end = deadlines.add(deadlines.clock.now() + RECORDING_MS, () => {
      this.isRecording = false
      this.#hotKeys.clear()
    })
  }
}

function bucketsOf(counts: Float64Array): { upToMs: number; count: number }[] {
  const all = Array.from(counts, (count, bucket) => ({
    upToMs: FIRST_BOUND_MS * 2 ** (bucket / BUCKETS_PER_DOUBLING),
    count,
  }))
  return all.filter(({ count }) => count > 0)
}
