import { ResultCodes, type Cluster, type Result } from '@wow/cluster-core'
import { backoffMs, errorText, nameOf, quote } from '@wow/cluster-core/internal'
import { encodeCause } from '../data/cause.ts'
import type { KernelCommand } from '../data/command.ts'
import { TIMER_GONE } from '../data/outcomes.ts'
import { storableText } from '../data/row-text.ts'
import { decodeDefinition } from '../data/timer-text.ts'
import type { Batcher } from '../log/batcher.ts'
import type { LogClient, Runtime } from '../log/log-client.ts'
import { reservedId } from '../log/rows.ts'
import type { StoreClock } from '../log/store-clock.ts'
import type { IndexedTimer, TimerFailure } from '../ports/timer-index.ts'
import type { TimerReport } from './timer-report.ts'

const FIRST_PAUSE_MS = 500
const MAX_PAUSE_MS = 60_000
/** The longest pause grows by this much for each failing timer, so that very many of them cause no load to speak of. */
const PAUSE_PER_FAILING_MS = 10
/** Timers that are slow to fail pause for so long that, on average, at most this many of them are firing. */
const MAX_SLOW_RETRIES = 64
const MAX_SLOW_PAUSE_MS = 600_000

export interface FiringDependencies {
  readonly service: string
  readonly cluster: Pick<Cluster, 'route'>
  readonly log: LogClient
  readonly runtime: Runtime
  readonly storeClock: StoreClock
}

/** Sends a due timer's command as any other is sent, and postpones the timer if that was not logged. */
export class Firing {
  readonly #failures: Batcher<TimerFailure, void>

  constructor(
    private readonly dependencies: FiringDependencies,
    private readonly report: TimerReport,
  ) {
    const { log } = dependencies
    this.#failures = log.batched('postpone timers', (failures) =>
      log.store.timers!.postpone(failures).then(() => failures.map(() => {})),
    )
  }

  /** Never rejects. */
  async fire(timer: IndexedTimer): Promise<void> {
    const { cluster, runtime, storeClock } = this.dependencies
    const startedAt = runtime.clock.now()
    let result: Result
    try {
      const command = commandOf(timer)
      const span = runtime.reporter.hasStages
        ? runtime.reporter.begin({ name: 'fire', command, lateMs: Math.max(storeClock.earliest - timer.dueAt, 0) })
        : undefined
      result = await cluster.route(command)
      span?.end(result)
    } catch (error) {
      return this.#postpone(timer, `Its stored definition is damaged: ${errorText(error)}`, 0)
    }
    // Only a logged answer says whether it is a duplicate.
    if (result.status === 'committed' || 'duplicate' in result) return this.report.noteLogged(result)
    if (result.code === ResultCodes.CLOSING) return
    const error = `${result.code}: ${result.message}`
    if (result.code !== TIMER_GONE && result.code !== ResultCodes.ERASED) {
      const message = `The timer ${quote(timer.name)} of ${nameOf(timer)} did not fire, and will be tried again. ${error}`
      const subject = `${timer.context}.${timer.aggregate}`
      runtime.reporter.notify({ level: 'warn', kind: 'timer-failing', subject, message })
    }
    return this.#postpone(timer, error, runtime.clock.now() - startedAt)
  }

  /** The store ignores this for a timer that is gone. If the store fails, the next scan finds the timer again. */
  async #postpone(timer: IndexedTimer, error: string, tookMs: number): Promise<void> {
    const { context, aggregate, id, name, token, attempts } = timer
    const { service, runtime, storeClock } = this.dependencies
    const maxMs = Math.max(MAX_PAUSE_MS, this.report.failing * PAUSE_PER_FAILING_MS)
    // A first failure may be a brief stall of the store, which must not delay the retry.
    const turnsToWait = attempts === 0 ? 0 : Math.floor(this.report.failing / MAX_SLOW_RETRIES)
    const leastMs = (0.5 + runtime.clock.random()) * Math.min(tookMs * turnsToWait, MAX_SLOW_PAUSE_MS)
    const usualMs = backoffMs(runtime.clock, attempts + 1, { firstMs: FIRST_PAUSE_MS, maxMs })
    const pauseMs = Math.ceil(Math.max(usualMs, leastMs))
    const failure = { name, token, attempts: attempts + 1, wakeAt: storeClock.earliest + pauseMs }
    await this.#failures
      .add({ ...failure, stream: { service, context, aggregate, id }, error: storableText(error) })
      .catch(() => {})
    this.report.invalidate()
  }
}

/** The request id comes from the timer's token, so every try on every node has the same one, and no other timer has it. */
function commandOf(stored: IndexedTimer): KernelCommand {
  const { context, aggregate, id } = stored
  const { type, revision, body, encoded, ...timer } = decodeDefinition(stored.definition)
  const requestId = reservedId('timer', stored.token.toString(36))
  return { context, aggregate, id, type, body, encoded, requestId, revision, cause: encodeCause(stored), timer }
}
