// The method for jobs that fall due, the same for every contender: they are stored ahead of time, while the workers run.
import { check, type Deposit } from '../durable/work.ts'
import { until } from '../harness/until.ts'
import { ExpectedAccounts, type ReadAccount } from '../queues/expected-accounts.ts'
import { Firings } from './firings.ts'

/** The pause that is aimed at between storing the jobs and the first one's time. */
const QUIET_MS = 2000
const STORING_MARGIN = 1.25
const MAX_TRIES = 4
/** This looks only at a counter, and no figure depends on it. */
const POLL_MS = 50

export interface DueDeposit extends Deposit {
  /** Milliseconds since 1970. */
  readonly dueAt: number
}

/** A contender whose workers are running. */
export interface Timekeeper {
  /** Stores a job or a timer for each deposit, and reports to `firings` as they run. */
  schedule(deposits: readonly DueDeposit[], firings: Firings): Promise<void>
  /** Whether the completion of every job is stored. */
  isEmpty(): Promise<boolean>
  readonly read: ReadAccount
  close(): Promise<void>
}

export interface Round {
  readonly jobs: number
  /** From one job's time to the next one's. */
  readonly gapMs: number
  /** Runs beside the jobs. `ended` is aborted once all have committed. */
  readonly beside?: (dueAt: number, ended: AbortSignal) => Promise<void>
}

export class Rounds {
  readonly expected = new ExpectedAccounts()
  readonly #keeper: Timekeeper
  readonly #jobAt: (number: number) => Deposit
  #scheduled = 0
  /** As it was in the last round. */
  #storingMsPerJob: number | undefined

  constructor(keeper: Timekeeper, jobAt: (number: number) => Deposit) {
    this.#keeper = keeper
    this.#jobAt = jobAt
  }

  /** Must come first. It does not count, and shows how long storing takes. */
  async warmUp(round: Round): Promise<void> {
    await this.#try(round)
  }

  /** Repeats a round whose first job was due before the last was stored. */
  async run(round: Round): Promise<Firings> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const { firings, wasStoredInTime } = await this.#try(round)
      if (wasStoredInTime) return firings
    }
    throw new Error(`In ${MAX_TRIES} tries, the jobs fell due before all were stored. The machine may be too busy.`)
  }

  /** Throws unless each job has taken effect exactly once. */
  async verifyAndClose(): Promise<void> {
    await this.expected.verify(this.#keeper.read)
    await this.#keeper.close()
  }

  async #try({ jobs, gapMs, beside }: Round): Promise<{ firings: Firings; wasStoredInTime: boolean }> {
    const startedAt = Date.now()
    const leadMs = this.#storingMsPerJob === undefined ? 0 : QUIET_MS + STORING_MARGIN * this.#storingMsPerJob * jobs
    const dueAt = Math.ceil(startedAt + leadMs)
    const deposits = Array.from({ length: jobs }, (_, index) => ({
      ...this.#jobAt(this.#scheduled++),
      dueAt: dueAt + Math.floor(index * gapMs),
    }))
    this.expected.add(deposits)
    const firings = new Firings()
    await this.#keeper.schedule(deposits, firings)
    const storedAt = Date.now()
    this.#storingMsPerJob = (storedAt - startedAt) / jobs

    const ending = new AbortController()
    await Promise.all([
      beside?.(dueAt, ending.signal),
      until('every job has committed', () => firings.commitLateMs.length >= jobs, POLL_MS).finally(() =>
        ending.abort(),
      ),
    ])
    await until('the completion of every job is stored', () => this.#keeper.isEmpty(), POLL_MS)
    check(firings.commitLateMs.length === jobs, { jobs, commits: firings.commitLateMs.length })
    return { firings, wasStoredInTime: storedAt < dueAt }
  }
}
