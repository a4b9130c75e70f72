/** Names one subscription's progress. */
export interface SubscriptionKey {
  readonly service: string
  readonly context: string
  readonly aggregate: string
  readonly name: string
}

export interface Checkpoint {
  readonly partition: number
  /** Each row up to here has been handled, or belongs to an aggregate that is set aside. 0 before the first. */
  readonly offset: number
  /** Rises by one with each change to this checkpoint or to what is set aside in its partition. */
  readonly stamp: number
}

/** An aggregate whose rows the checkpoint passes over, so that the others can go on. */
export interface SetAside {
  readonly partition: number
  readonly id: string
  /** Its first row that has not been handled. */
  readonly position: number
  /** How often the handler has failed on that row alone. */
  readonly attempts: number
  /** It is not tried again until it is resumed. */
  readonly parked: boolean
  /** Holds no NUL or lone surrogate. For an erased aggregate the store keeps null in its place. */
  readonly error: string | null
}

/** As of one moment, in any order. */
export interface Progress {
  /** `lastOffset` is that of the partition's newest row, or 0. */
  readonly checkpoints: readonly (Checkpoint & { readonly lastOffset: number })[]
  readonly setAside: readonly SetAside[]
}

export interface ProgressRequest {
  /** Those that were never registered are left out of the answer. Default: all. */
  readonly partitions?: readonly number[] | undefined
  /** Of what is set aside in those partitions, gives only these aggregates. Default: all. */
  readonly ids?: readonly string[] | undefined
}

/** An aggregate appears once in it, and its partition is among the checkpoints. */
export interface CheckpointChange {
  /** At least one. Each has its new offset, and the stamp that must still be the stored one. */
  readonly checkpoints: readonly Checkpoint[]
  /** Added or replaced. */
  readonly setAside: readonly SetAside[]
  /** The ids that are no longer set aside. */
  readonly caughtUp: readonly string[]
}

/** The user's own writes, which commit with a change or not at all. */
export interface JoinedWrites {
  /** Called at most once, with the store's kind of connection. A store may require it to be synchronous. */
  run(connection: unknown): unknown
  /** Past it they fail. A server ends the transaction by itself, even if this process is frozen. */
  readonly timeoutMs: number
}

/** The joined writes threw, ran out of time or could not commit. Nothing was changed. */
export interface FailedWrites {
  readonly error: unknown
}

/**
 * How far each subscription has come. It lives in the log's database, and is open while the log is. Each call is atomic
 * and durable. A rejection means that the store itself failed, and leaves it open whether the call took effect.
 */
export interface CheckpointStore {
  /** Gives each of the partitions from 0 a checkpoint, unless it has one: before its first row, or at its newest. */
  register(key: SubscriptionKey, start: { readonly partitions: number; readonly from: 'start' | 'now' }): Promise<void>
  read(key: SubscriptionKey, request: ProgressRequest): Promise<Progress>
  /** `stale`: a stamp did not match, so nothing was changed and the writes did not run. */
  commit(
    key: SubscriptionKey,
    change: CheckpointChange,
    writes?: JoinedWrites,
  ): Promise<'committed' | 'stale' | FailedWrites>
  /** Gives the parked aggregate, or each one, `parked: false` and `attempts: 0`. Returns how many there were. */
  resume(key: SubscriptionKey, id?: string): Promise<number>
  /** Moves every checkpoint back to 0, and forgets what is set aside. */
  rewind(key: SubscriptionKey, writes: JoinedWrites): Promise<'committed' | FailedWrites>
}
