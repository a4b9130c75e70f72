// Load that is made inside a node, since no single generator could outrun three of them.
import type { SendResult } from '@wow/kernel'
import type { Calls, Exchange } from 'demo'
import { arrive } from '../arrivals.ts'
import { deposit } from '../deposit.ts'

/** Either a number of callers that each wait for their answer, or a rate of arrivals that wait for nothing. */
export type Pace = { readonly callers: number } | { readonly perSecond: number }

export interface FloodPlan {
  /** Begins each request id. */
  readonly series: string
  readonly durationMs: number
  readonly pace: Pace
}

export interface FloodReport {
  readonly offered: number
  /** Those answered within the duration. */
  readonly committed: number
  /** Answers that were neither a commit nor BUSY. */
  readonly other: number
  /** For each BUSY, in whole milliseconds from when the command was due. */
  readonly busyMs: number[]
}

export class Flood {
  readonly #send: Calls['send']
  readonly #answers: Exchange[] = []

  constructor(send: Calls['send']) {
    this.#send = send
  }

  /** All but the `not-executed`, for which the log must have no row. */
  takeAnswers(): Exchange[] {
    return this.#answers.splice(0)
  }

  async run({ series, durationMs, pace }: FloodPlan): Promise<FloodReport> {
    const report = { offered: 0, committed: 0, other: 0, busyMs: [] as number[] }
    const endsAt = performance.now() + durationMs
    const isOver = (): boolean => performance.now() >= endsAt
    const drained = Promise.withResolvers<void>()
    // The sending itself counts as one, so that this reaches 0 only at the end.
    let open = 1
    const closeOne = (): void => void (--open === 0 && drained.resolve())

    const sendOne = (dueAt: number): Promise<void> => {
      const command = deposit(series, report.offered++)
      open++
      return this.#send(command).then((result: SendResult) => {
        if (result.status !== 'not-executed') this.#answers.push({ command, result })
        if (result.code === 'BUSY') report.busyMs.push(Math.round(performance.now() - dueAt))
        else if (result.status !== 'committed') report.other++
        else if (!isOver()) report.committed++
        closeOne()
      })
    }
    async function caller(): Promise<void> {
      for (let now = performance.now(); now < endsAt; now = performance.now()) await sendOne(now)
    }

    if ('callers' in pace) await Promise.all(Array.from({ length: pace.callers }, caller))
    else await arrive({ perSecond: pace.perSecond, isOver, onDue: sendOne })
    closeOne()
    await drained.promise
    return report
  }
}
