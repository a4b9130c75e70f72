import { detached, type Deadline, type DeadlineQueue } from '@wow/cluster-core/internal'

/** Calls a step after each thing that happens, at most once in a turn of the event loop. */
export class WorkLoop {
  #isRunning = true
  #isStepDue = false
  #alarm: Deadline | undefined

  /** The step starts whatever can start now, and returns when to be called again if nothing happens before. */
  constructor(
    private readonly deadlines: DeadlineQueue,
    private readonly step: (now: number) => number,
  ) {}

  readonly wake = (): void => {
    if (this.#isStepDue || !this.#isRunning) return
    const { clock } = this.deadlines
    this.#isStepDue = true
    clock.defer(() => {
      this.#isStepDue = false
      if (this.#isRunning) this.#wakeAt(detached(() => this.step(clock.now())))
    })
  }

  stop(): void {
    this.#isRunning = false
    this.deadlines.cancel(this.#alarm)
  }

  #wakeAt(at: number): void {
    if (this.#alarm?.at === at && this.#alarm.index >= 0) return
    this.deadlines.cancel(this.#alarm)
    if (at < Infinity && this.#isRunning) this.#alarm = this.deadlines.add(at, this.wake)
  }
}
