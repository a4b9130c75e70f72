const FIRST_SIZE = 32
/** A timeout repeats the whole batch. That does no harm within a transaction, so those batches may be larger. */
const DEFAULT_MAX = { plain: 100, transactional: 1000 }
/** Batches grow until a handler or its transaction takes this share of its time limit. */
const SAFE_SHARE = 0.25

/** Chooses how many commands the next batch takes. A batch that fails is tried again, and then halved to find the cause. */
export class BatchSizer {
  #size = FIRST_SIZE
  #usesTransaction = false
  /** The size of the batch that has failed once. */
  #retrySize = 0
  /** While halving: one of this many next commands fails. */
  #searchRange = 0
  /** Halving a batch that hangs would cost a timeout at each step, so its commands go one by one. */
  #isOneByOne = false

  constructor(private readonly maxBatchSize: number | undefined) {}

  get limit(): number {
    if (this.#isOneByOne && this.#searchRange > 0) return 1
    return Math.min(this.#size, this.#max, this.#retrySize || Math.ceil(this.#searchRange / 2) || Infinity)
  }

  get #max(): number {
    return this.maxBatchSize ?? (this.#usesTransaction ? DEFAULT_MAX.transactional : DEFAULT_MAX.plain)
  }

  /** A call with so many commands has taken this share of its time limit. */
  noteDuration(commands: number, shareOfLimit: number): void {
    const fitting = Math.ceil((commands * SAFE_SHARE) / shareOfLimit)
    if (fitting < commands) this.#size = Math.max(fitting, Math.ceil(commands / 4))
    else if (commands >= this.#size) this.#size = Math.min(fitting, 4 * commands, this.#max)
  }

  noteTransaction(usesTransaction: boolean): void {
    this.#usesTransaction = usesTransaction
  }

  succeeded(commands: number): void {
    this.#retrySize = 0
    this.#searchRange = Math.max(this.#searchRange - commands, 0)
  }

  /** Says what to do with the batch. `blame` means that its one command is the cause. */
  failed(commands: number, mayRetry: boolean, hasTimedOut: boolean): 'retry' | 'halve' | 'blame' {
    this.#isOneByOne = hasTimedOut
    if (hasTimedOut) this.#size = 1
    const isFirstFailure = this.#retrySize === 0 && this.#searchRange === 0
    this.#retrySize = isFirstFailure && mayRetry && !hasTimedOut ? commands : 0
    if (this.#retrySize > 0) return 'retry'
    this.#searchRange = commands > 1 ? commands : 0
    if (commands > 1) return 'halve'
    // If the next command fails too, that should show at once.
    this.#size = 1
    return 'blame'
  }
}
