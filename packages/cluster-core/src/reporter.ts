import type { Command } from './command.ts'
import { detached } from './detached.ts'
import type { Clock } from './ports/clock.ts'
import type { Logger, Notice, Observer, Span, Stage } from './ports/observer.ts'
import type { DegradeReason } from './status.ts'
import { traceOf } from './wire.ts'

const LOG_INTERVAL_MS = 30_000
const MAX_REMEMBERED = 1000

// Line breaks and terminal controls are escaped, so no text from outside can forge a line.
const consoleLine = (message: string): string =>
  `[wow] ${message.replace(/\p{Cc}/gu, (control) => encodeURIComponent(control))}`

const consoleLogger: Logger = {
  info: () => {},
  warn: (_fields, message) => console.warn(consoleLine(message)),
  error: (_fields, message) => console.error(consoleLine(message)),
}

export interface ReporterOptions {
  readonly service: string
  readonly clock: Clock
  readonly logger?: Logger | undefined
  readonly observer?: Observer | undefined
}

/** Passes every notice to the observer, and logs each kind and subject at most once in 30 s. It never throws. */
export class Reporter {
  readonly #loggedAt = new Map<string, number>()
  readonly hasStages: boolean

  constructor(private readonly options: ReporterOptions) {
    this.hasStages = options.observer?.begin !== undefined
  }

  readonly notify = (notice: Notice): void => {
    const { service, logger = consoleLogger, observer } = this.options
    const { level, kind, subject, message, error } = notice
    shielded(() => detached(() => observer?.notice?.(notice)))
    if (notice.isAlwaysLogged || this.#shouldLog(`${kind} ${subject}`))
      shielded(() => detached(() => logger[level]({ service, kind, subject, err: error }, message)))
  }

  degraded(command: Command, reason: DegradeReason): void {
    shielded(() => this.options.observer?.degraded?.(command, reason))
  }

  begin(stage: Stage): Span | undefined {
    try {
      const span = this.options.observer?.begin?.(stage)
      return span && new ShieldedSpan(span)
    } catch {
      return undefined
    }
  }

  #shouldLog(key: string): boolean {
    const now = this.options.clock.now()
    if (now - (this.#loggedAt.get(key) ?? -Infinity) < LOG_INTERVAL_MS) return false
    if (this.#loggedAt.size >= MAX_REMEMBERED) this.#loggedAt.clear()
    this.#loggedAt.set(key, now)
    return true
  }
}

class ShieldedSpan implements Span {
  readonly trace: string | undefined

  constructor(private readonly span: Span) {
    this.trace = traceOf(span.trace)
  }

  /** Runs `work` exactly once and returns its result, whatever the observer does. */
  within<T>(work: () => T): T {
    let ended: { readonly value: T } | { readonly error: unknown } | undefined
    const once = (): T => {
      try {
        ended ??= { value: work() }
      } catch (error) {
        ended = { error }
      }
      if ('error' in ended) throw ended.error
      return ended.value
    }
    shielded(() => this.span.within?.(once))
    return once()
  }

  end(outcome?: Parameters<Span['end']>[0]): void {
    shielded(() => this.span.end(outcome))
  }
}

/** A broken logger, observer or listener must neither change what happens to a command nor end the process. */
export function shielded(report: () => unknown): void {
  try {
    const returned = report()
    if (returned !== undefined) Promise.resolve(returned).catch(() => {})
  } catch {
    // Reporting has failed, so this error cannot be reported either.
  }
}
