import { ResultCodes, type Command, type ExecuteContext } from '@wow/cluster-core'
import { errorText, TIMED_OUT } from '@wow/cluster-core/toolkit'
import { notExecutedAnswer, Obstacle, type Answer } from './answers.ts'
import type { Decider } from './decide/decider.ts'
import { erase } from './erasure.ts'
import type { Stream } from './event-log.ts'
import type { AggregateType, KernelParts } from './kernel-parts.ts'
import { Lane, type LaneHost } from './lane/lane.ts'
import { HEAD_START_MS } from './lane/pending-command.ts'
import { headToRead, readAnswer } from './read.ts'
import { History } from './state/history.ts'
import type { Shelf } from './state/state-cache.ts'

export interface AggregateHome {
  readonly parts: KernelParts
  readonly type: AggregateType
  readonly decider: Decider
  /** Sets this kind of aggregate apart in the cache. */
  readonly keyPrefix: string
  readonly firstSlot: number
  retire(id: string): void
}

/** One aggregate, for as long as it has commands or reads. Only under the lease does its state outlast them. */
export class ActiveAggregate implements LaneHost {
  readonly parts: KernelParts
  readonly type: AggregateType
  readonly decider: Decider
  readonly slot: number
  readonly history: History
  readonly lane = new Lane(this)
  readonly #key: string
  #shelf: Shelf | undefined
  #besideLane = 0

  constructor(
    private readonly home: AggregateHome,
    readonly stream: Stream,
  ) {
    this.parts = home.parts
    this.type = home.type
    this.decider = home.decider
    this.slot = home.firstSlot + stream.partition
    this.#key = home.keyPrefix + stream.id
    this.history = new History(this, (head) => {
      if (this.#shelf) this.parts.cache.set(this.#shelf, this.#key, head)
    })
  }

  useLease(lease: ExecuteContext['lease']): void {
    const { cache } = this.parts
    this.#shelf = lease === 'held' ? cache.shelf(this.slot) : undefined
    if (this.#shelf) this.history.head ??= cache.get(this.#shelf, this.#key)
  }

  /** Asks the log for anything newer, however fresh the cache looks. It does not wait for the lane. */
  async read(command: Command, { deadline }: ExecuteContext): Promise<Answer> {
    const { clock, deadlines } = this.parts
    try {
      const loading = this.#staysFor(headToRead(this, command))
      const head = await deadlines.within(Math.max(deadline, clock.now() + HEAD_START_MS), loading)
      return head === TIMED_OUT
        ? notExecutedAnswer(ResultCodes.WAIT_TIMEOUT, 'The wait ended before the state was loaded')
        : readAnswer(head, this, command)
    } catch (error) {
      return error instanceof Obstacle ? error.answer : { status: 'failed', message: errorText(error) }
    }
  }

  erase(command: Command, context: ExecuteContext): Promise<Answer> {
    return this.#staysFor(erase(this, command, context))
  }

  /** Long work goes on after its caller has gone, so that the next one finds it done. */
  #staysFor<T>(work: Promise<T>): Promise<T> {
    this.#besideLane++
    const done = (): void => {
      this.#besideLane--
      this.onLaneIdle()
    }
    work.then(done, done)
    return work
  }

  onLaneIdle(): void {
    if (this.#besideLane === 0 && !this.lane.working) this.home.retire(this.stream.id)
  }
}
