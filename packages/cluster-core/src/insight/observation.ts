import type { Span, Stage } from '../ports/observer.ts'
import type { Result } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import type { Reply } from '../wire.ts'

type ObservedStage = Extract<Stage, { name: 'send' | 'receive' }>

/** If this is false, commands skip the cost of an `Observation`. */
export function isObserved({ activity, reporter }: Runtime): boolean {
  return activity.isRecording || reporter.hasStages
}

/** Records one sent or received command for the observer and the activity report. Only the first `end` counts. */
export class Observation {
  readonly #name: ObservedStage['name']
  readonly #span: Span | undefined
  readonly #startedAt: number | undefined
  #hasEnded = false

  constructor(
    private readonly runtime: Runtime,
    stage: ObservedStage,
  ) {
    const { activity, reporter, clock } = runtime
    this.#name = stage.name
    this.#startedAt = activity.isRecording ? clock.now() : undefined
    this.#span = reporter.begin(stage)
  }

  get trace(): string | undefined {
    return this.#span?.trace
  }

  end(result: Result): Result {
    if (this.#hasEnded) return result
    this.#hasEnded = true
    this.#span?.end(result)
    if (this.#startedAt === undefined) return result
    const { activity, clock } = this.runtime
    activity.count(result, 1)
    activity.time(this.#name, clock.now() - this.#startedAt)
    return result
  }

  endWithReply({ result, refused }: Reply): void {
    if (result) return void this.end(result)
    if (!this.#hasEnded) this.#span?.end({ status: 'refused', code: refused })
    this.#hasEnded = true
  }
}
