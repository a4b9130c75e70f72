import type { Deadline, DeadlineQueue } from '@wow/cluster-core/toolkit'
import { bytesOf } from '../../log/rows.ts'
import { blanked } from './inbox.ts'
import type { Delivery } from './job.ts'
import type { Backlog } from './ledger.ts'

const MAX_HELD_ROWS = 16_384
const MAX_HELD_PER_AGGREGATE = 1000

/**
 * `open`: its rows go to the handler as they come. `busy`: a call or a query has it. `ready`: it can catch up alone.
 * `waiting`: for a retry. `stopped`: it is parked, or only newer code can read it.
 */
export type QueueState = 'open' | 'busy' | 'ready' | 'waiting' | 'stopped'

export interface AggregateQueue {
  state: QueueState
  /** By position. Rows that are missing here are read from the aggregate's history. */
  held: Map<number, Delivery> | undefined
  timer: Deadline | undefined
  /** How many of its rows have been put back into the stream. */
  inStream: number
  /** The most commands for its next solo job. */
  batchSize: number
  /** Others have succeeded since it failed, so its failures are no sign of an outage. */
  failsAlone: boolean
  /** The position of its tombstone, or 0. */
  erasedAt: number
}

/** The state of each aggregate that has unhandled rows, and the rows that must wait behind an earlier one. */
export class AggregateQueues {
  /** They take turns. */
  readonly ready = new Set<Backlog>()
  readonly #queues = new Map<Backlog, AggregateQueue>()
  #heldRows = 0
  #heldBytes = 0

  constructor(
    private readonly deadlines: DeadlineQueue,
    private readonly maxBytes: () => number,
    private readonly onReady: () => void,
  ) {}

  get isFull(): boolean {
    return this.#heldRows >= MAX_HELD_ROWS || this.#heldBytes >= this.maxBytes() / 2
  }

  of(backlog: Backlog): AggregateQueue {
    let queue = this.#queues.get(backlog)
    if (queue === undefined) this.#queues.set(backlog, (queue = newQueue()))
    return queue
  }

  stateOf(backlog: Backlog): QueueState {
    return this.#queues.get(backlog)?.state ?? 'open'
  }

  setState(backlog: Backlog, state: QueueState): void {
    const queue = this.of(backlog)
    if (queue.state === 'ready') this.ready.delete(backlog)
    if (state === 'ready') this.ready.add(backlog)
    if (state === 'stopped') this.takeHeld(backlog)
    this.deadlines.cancel(queue.timer)
    queue.timer = undefined
    queue.state = state
  }

  readyAfter(backlog: Backlog, pauseMs: number): void {
    this.setState(backlog, 'waiting')
    this.of(backlog).timer = this.deadlines.add(this.deadlines.clock.now() + pauseMs, () => {
      this.setState(backlog, 'ready')
      this.onReady()
    })
  }

  /** The aggregates that wait for a retry. */
  waiting(): Backlog[] {
    return [...this.#queues].flatMap(([backlog, { timer }]) => (timer ? [backlog] : []))
  }

  /** Keeps the row if there is room for it. */
  hold(delivery: Delivery): void {
    const { state, held } = this.of(delivery.backlog)
    if (state !== 'stopped' && !this.isFull && (held?.size ?? 0) < MAX_HELD_PER_AGGREGATE) this.keep(delivery)
  }

  keep(delivery: Delivery): void {
    const { backlog, row } = delivery
    this.takeAt(backlog, row.position)
    ;(this.of(backlog).held ??= new Map()).set(row.position, delivery)
    this.#count(delivery, 1)
  }

  heldAt(backlog: Backlog, position: number): Delivery | undefined {
    return this.#queues.get(backlog)?.held?.get(position)
  }

  takeAt(backlog: Backlog, position: number): void {
    const delivery = this.heldAt(backlog, position)
    if (delivery === undefined) return
    this.of(backlog).held!.delete(position)
    this.#count(delivery, -1)
  }

  takeHeld(backlog: Backlog): Delivery[] {
    const held = this.#queues.get(backlog)?.held
    const deliveries = held ? [...held.values()].sort((a, b) => a.row.position - b.row.position) : []
    for (const delivery of deliveries) this.#count(delivery, -1)
    held?.clear()
    return deliveries
  }

  /** The aggregate has been erased. */
  blank(backlog: Backlog): void {
    for (const { row, number } of this.takeHeld(backlog)) this.keep({ backlog, row: blanked(row), number })
  }

  remove(backlog: Backlog): void {
    const queue = this.#queues.get(backlog)
    if (queue === undefined) return
    if (queue.held || queue.timer || queue.state === 'ready') this.setState(backlog, 'stopped')
    this.#queues.delete(backlog)
  }

  close(): void {
    for (const { timer } of this.#queues.values()) this.deadlines.cancel(timer)
  }

  #count({ row }: Delivery, sign: 1 | -1): void {
    this.#heldRows += sign
    this.#heldBytes += sign * bytesOf(row)
  }
}

function newQueue(): AggregateQueue {
  return {
    state: 'open',
    held: undefined,
    timer: undefined,
    inStream: 0,
    batchSize: Infinity,
    failsAlone: false,
    erasedAt: 0,
  }
}
