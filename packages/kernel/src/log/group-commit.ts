import { StoreError } from '@wow/cluster-core'
import { detached, Queue } from '@wow/cluster-core/toolkit'
import type { Append, AppendOutcome, EventLog } from '../event-log.ts'
import type { LogCalls } from './log-calls.ts'
import type { LogHealth } from './log-health.ts'

/** What is left of a batch. A lane takes from it, and may overdraw it by one command. */
export interface Room {
  commands: number
  bytes: number
  /** Lanes stop deciding at this time, so that slow decides do not block the event loop. */
  readonly closesAt: number
}

export interface AppendFailure {
  readonly error: unknown
  /** The rows may have committed, or still may. */
  readonly doubtful: boolean
}

export type CommitOutcome = AppendOutcome | 'no-rows' | AppendFailure

/** A batch of more lanes than this shows that the node is busy. */
const FEW_LANES = 8
/** So many lanes pay for a batch's fixed cost, whatever else is in flight. */
const MANY_LANES = 96
/** A batch that takes longer than this may be stuck on a lock, and no other waits for it any more. */
const OVERDUE_MS = 50
const MAX_DECIDING_MS = 10

interface Applicant {
  readonly slot: number
  readonly contribute: (room: Room) => Append
  readonly resolve: (outcome: CommitOutcome) => void
}

/**
 * Commits the rows of many lanes at once. With nothing in flight, whatever is ready goes now, in two batches if it is
 * much. Beside a large batch, a small backlog waits until that one ends or is overdue. Lanes are asked for their rows
 * only when their batch starts, so a backlog waits undecided, where it can still be withdrawn.
 */
export class GroupCommit {
  readonly #applicants = new Queue<Applicant>()
  /** Batches in flight share no partition, so they never wait for each other's locks. */
  readonly #busySlots = new Set<number>()
  #inFlight = 0
  /** The lanes of the large batches that are in flight and not overdue. */
  #awaitedLanes = 0
  #flushIsDue = false

  constructor(
    private readonly log: EventLog,
    private readonly calls: LogCalls,
    private readonly health: LogHealth,
    private readonly maxBytes: number,
  ) {}

  /** `slot` stands for the context and partition. `contribute` must not throw. The promise never rejects. */
  commit(slot: number, contribute: (room: Room) => Append): Promise<CommitOutcome> {
    return new Promise((resolve) => {
      this.#applicants.push({ slot, contribute, resolve })
      this.#flushSoon()
    })
  }

  /** Much of a batch's cost is fixed. So a busy node starts another beside one in flight only for a real backlog. */
  get #isWorthABatch(): boolean {
    const { inFlight, maxRows } = this.log.batching
    const enough = this.#awaitedLanes === 0 ? 1 : Math.min(3 * this.#awaitedLanes, MANY_LANES, maxRows)
    return this.#inFlight < inFlight && this.#applicants.size >= enough
  }

  /** As two batches, so that the log works on one while this node works on the other. */
  get #isWorthSplitting(): boolean {
    return this.#inFlight === 0 && this.log.batching.inFlight > 1 && this.#applicants.size >= 2 * MANY_LANES
  }

  #flushSoon(): void {
    if (this.#flushIsDue || !this.#isWorthABatch) return
    this.#flushIsDue = true
    this.calls.deadlines.clock.defer(() => {
      this.#flushIsDue = false
      // One batch a turn, so that a long backlog lets timers and sockets in.
      if (this.#isWorthABatch && detached(() => this.#flush())) this.#flushSoon()
    })
  }

  /** True if it may have left lanes that another batch can take now. */
  #flush(): boolean {
    const room = {
      commands: this.log.batching.maxRows,
      bytes: this.maxBytes,
      closesAt: this.calls.deadlines.clock.now() + MAX_DECIDING_MS,
    }
    const batch: Append[] = []
    const members: Applicant[] = []
    const passedOver: Applicant[] = []
    const splits = this.#isWorthSplitting
    while (room.commands > 0 && room.bytes > 0 && this.#applicants.size > 0) {
      const applicant = this.#applicants.shift()!
      const isOfOtherHalf = splits && members.length > 0 && applicant.slot % 2 !== members[0]!.slot % 2
      if (isOfOtherHalf || this.#busySlots.has(applicant.slot)) {
        passedOver.push(applicant)
        continue
      }
      const append = applicant.contribute(room)
      if (append.rows.length === 0) {
        applicant.resolve('no-rows')
        continue
      }
      batch.push(append)
      members.push(applicant)
    }
    for (const applicant of passedOver.reverse()) this.#applicants.unshift(applicant)
    if (batch.length > 0) void this.#append(batch, members)
    return splits || room.commands <= 0 || room.bytes <= 0
  }

  async #append(batch: Append[], members: Applicant[]): Promise<void> {
    this.#inFlight++
    const stopHolding = members.length > FEW_LANES ? this.#holdBackFor(members.length) : undefined
    for (const { slot } of members) this.#busySlots.add(slot)
    try {
      const outcomes = await this.calls.make('append', () => this.log.append(batch))
      if (outcomes.some((outcome) => outcome !== 'conflict')) this.health.appended()
      members.forEach((member, index) => member.resolve(outcomes[index]!))
    } catch (error) {
      this.health.appendFailed(batch, error)
      const failure = { error, doubtful: !(error instanceof StoreError && error.unchanged) }
      for (const member of members) member.resolve(failure)
    }
    for (const { slot } of members) this.#busySlots.delete(slot)
    this.#inFlight--
    stopHolding?.()
    this.#flushSoon()
  }

  /** Holds small batches back until the returned function is called, or for `OVERDUE_MS`. */
  #holdBackFor(lanes: number): () => void {
    this.#awaitedLanes += lanes
    const stop = (): void => {
      timer.cancel()
      this.#awaitedLanes -= lanes
      lanes = 0
      this.#flushSoon()
    }
    const timer = this.calls.deadlines.clock.setTimer(OVERDUE_MS, stop)
    return stop
  }
}
