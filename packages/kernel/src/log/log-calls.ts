import { errorText, TIMED_OUT, type DeadlineQueue, type Reporter } from '@wow/cluster-core/toolkit'

const ADVICE = 'Check the database, the way to it and the size of the pool: this node keeps trying'

/** Bounds each call to the log in time, and reports its failure. */
export class LogCalls {
  /** Called after each failure. */
  onFailure: (() => void) | undefined
  #problem: { readonly message: string; readonly since: number; readonly at: number } | undefined

  constructor(
    readonly deadlines: DeadlineQueue,
    private readonly reporter: Reporter,
    private readonly timeoutMs: number,
  ) {}

  /** The last call failed, and recently: with no traffic nothing might clear it. */
  get problem(): string | undefined {
    const isRecent = this.#problem && this.deadlines.clock.now() - this.#problem.at < this.timeoutMs
    return isRecent ? this.#problem?.message : undefined
  }

  /** From the first to the last of the failures since the last success. */
  get failingForMs(): number | undefined {
    return this.#problem && this.#problem.at - this.#problem.since
  }

  /** `extraMs` is for the user's own part of the call. */
  async make<T>(action: string, call: () => Promise<T>, extraMs = 0): Promise<T> {
    const { clock } = this.deadlines
    const timeoutMs = this.timeoutMs + extraMs
    try {
      const answer = await this.deadlines.within(clock.now() + timeoutMs, call())
      if (answer === TIMED_OUT) throw new Error(`no answer within ${timeoutMs} ms`)
      this.#problem = undefined
      return answer
    } catch (error) {
      const message = `The log failed to ${action}: ${errorText(error)}`
      this.#problem = { message, since: this.#problem?.since ?? clock.now(), at: clock.now() }
      this.onFailure?.()
      this.reporter.notify({
        level: 'warn',
        kind: 'store-failing',
        subject: 'log',
        message: `${message}. ${ADVICE}`,
        error,
      })
      throw error
    }
  }
}
