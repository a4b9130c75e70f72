import { Buffer } from 'node:buffer'
import type { Clock } from '@wow/cluster-core'
import { errorText, keyProblem, MAX_NAME_BYTES, quote, type JsonLimits } from '@wow/cluster-core/internal'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import { unknownCommandProblem, type Schemas } from '../aggregates/aggregate.ts'
import type { Timers } from '../aggregates/timer-types.ts'
import { firstTick, nextDueAt } from '../aggregates/timing.ts'
import { copyData, fieldFor } from '../data/codec.ts'
import type { KernelCommand } from '../data/command.ts'
import { copyBody } from '../data/copy-data.ts'
import { applyTimerChanges, NO_TIMERS } from '../data/timer-text.ts'
import type { TimerChanges, TimerDefinition, TimerTokens } from '../data/timer-text.ts'
import { issuesText, Validator } from '../data/validator.ts'
import { missingPortText } from '../log/log-client.ts'
import { newToken } from '../log/rows.ts'
import type { StoreClock } from '../log/store-clock.ts'

const MAX_TIMERS = 1000
export const MAX_TIMER_BODY_BYTES = 16 * 1024

/** The same for all commands of one kind of aggregate. */
export interface TimerRules {
  readonly type: AggregateType
  readonly clock: Clock
  /** Absent if the log has no `timers` port. */
  readonly storeClock: StoreClock | undefined
  readonly bodyLimits: JsonLimits
}

/** What one row does to its aggregate's timers. */
export interface DecidedTimers {
  readonly changes: TimerChanges
  readonly text: string
  /** The timers that are pending after the row. */
  readonly tokens: TimerTokens
}

/** The `timers` of one call of a decide. It only collects the changes, which commit with the row. */
export class TimerDraft implements Timers<Schemas> {
  readonly #rules: TimerRules
  readonly #command: KernelCommand
  /** By name. Null cancels. */
  #changes: Map<string, TimerDefinition | null> | undefined
  #hasEnded = false

  constructor(rules: TimerRules, command: KernelCommand) {
    this.#rules = rules
    this.#command = command
  }

  set(name: string, type: string, body: unknown, when: unknown): void {
    const changes = this.#open('set', name)
    try {
      changes.set(name, this.#define(name, type, body, when))
    } catch (error) {
      throw new TypeError(`The timer ${quote(name)} cannot be set: ${errorText(error)}`, { cause: error })
    }
  }

  cancel(name: string): void {
    this.#open('cancel', name).set(name, null)
  }

  /** Gives nothing for a row that leaves the timers alone. Throws if a bound is passed. */
  finish(before: TimerTokens, isAccepted: boolean): DecidedTimers | undefined {
    const { timer } = this.#command
    const own = isAccepted ? this.#changes : undefined
    this.#hasEnded = true
    if (own === undefined && timer === undefined) return undefined
    const set = timer && !own?.has(timer.name) ? this.#nextTick() : []
    const cancelled: string[] = []
    for (const [name, definition] of own ?? []) {
      if (definition !== null) set.push(definition)
      else if (before.has(name)) cancelled.push(name)
    }
    if (timer === undefined && set.length + cancelled.length === 0) return undefined
    const fired = timer && { name: timer.name, dueAt: timer.dueAt }
    return this.#apply(before, { fired, set: unlessEmpty(set), cancelled: unlessEmpty(cancelled) })
  }

  #open(method: string, name: string): Map<string, TimerDefinition | null> {
    if (this.#hasEnded) throw new Error(`timers.${method} was called after its decide had returned`)
    const problem = keyProblem("A timer's name", name, MAX_NAME_BYTES)
    if (problem !== undefined) throw new TypeError(problem)
    return (this.#changes ??= new Map())
  }

  #define(name: string, type: string, body: unknown, when: unknown): TimerDefinition {
    const { clock, storeClock, bodyLimits } = this.#rules
    const { aggregate } = this.#rules.type
    if (storeClock === undefined) throw new Error(missingPortText('timers', 'it'))
    const problem = unknownCommandProblem(aggregate, type)
    if (problem !== undefined) throw new TypeError(problem)
    const copy = copyData(body, 'body', bodyLimits)
    const validator = Validator.of(aggregate.commands[type]!)
    const { issues } = validator.validateNow(validator.mayChangeItsInput ? copyBody(copy.value) : copy.value)
    if (issues) throw new TypeError(issuesText('body', issues))
    const tick = firstTick(when, storeClock.latest)
    return { name, token: newToken(clock), ...tick, type, revision: aggregate.revision, ...fieldFor('body', copy) }
  }

  /** It keeps the command as it was set, so that the upcasters go on applying to it. */
  #nextTick(): TimerDefinition[] {
    const { clock, storeClock, type: aggregateType } = this.#rules
    const { timer, type, body, revision = 1 } = this.#command
    const dueAt = nextDueAt(timer!, storeClock!.earliest)
    if (dueAt === undefined) return []
    const copy = copyData(body, 'body', aggregateType.limits)
    return [{ ...timer!, token: newToken(clock), dueAt, type, revision, ...fieldFor('body', copy) }]
  }

  #apply(before: TimerTokens, changes: TimerChanges): DecidedTimers {
    const { maxBytes } = this.#rules.type.limits
    const tokens = new Map(before)
    applyTimerChanges(tokens, changes)
    if (tokens.size > MAX_TIMERS)
      throw new RangeError(`it would leave ${tokens.size} timers, and an aggregate may have at most ${MAX_TIMERS}`)
    const text = JSON.stringify(changes)
    if (3 * text.length > maxBytes && Buffer.byteLength(text) > maxBytes)
      throw new RangeError(`the timers that it set are together larger than maxResultBytes (${maxBytes})`)
    return { changes, text, tokens: tokens.size === 0 ? NO_TIMERS : tokens }
  }
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length === 0 ? undefined : items
}
