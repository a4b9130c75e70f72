// One call of `watch`, `events` or `until`: it checks each value as it comes, and that the call ends for a documented reason.
import { errorText } from '@wow/cluster-core/toolkit'
import { ReadError, type Reading, type SomeAggregate } from '@wow/kernel'
import type { TestCaller } from '../../cluster/test-caller.ts'
import type { Target, Violation } from '../../history/history.ts'
import { show } from '../../history/show.ts'
import { orReadError, refOf, targetOf, type AnyRef } from '../any-ref.ts'
import type { LogPeriod } from '../log-watch.ts'
import type { World } from '../world.ts'
import { EventTrail } from './event-trail.ts'
import { StateTrail } from './state-trail.ts'
import { isErased, versionOf, wentBelow, type Versions } from './versions.ts'
import type { PlannedWatcher } from './watcher-plan.ts'

const LONGER_THAN_A_RUN_MS = 3_600_000

export class SimulatedWatcher {
  readonly name: string
  readonly target: Target
  hasEnded = false
  /** From now on, its loop takes no time. */
  hurries = false
  readonly #aborter = new AbortController()
  readonly #code: SomeAggregate
  readonly #after: number
  readonly #startedAt: number
  readonly #dueAt: number
  readonly #logSinceStart: () => LogPeriod[]
  readonly #states: StateTrail
  readonly #events: EventTrail
  #values = 0
  #lastVersion = 0
  #gaveErased = false

  constructor(
    private readonly world: World,
    readonly caller: TestCaller,
    private readonly planned: PlannedWatcher & { readonly number: number },
    versions: Versions,
  ) {
    const { kind, workload, id, tagged, afterShare, number, timeoutMs = Infinity } = planned
    const code = (this.#code = world.revisions.codeOf(caller.name, workload))
    this.target = targetOf(code, id)
    const after = (this.#after =
      kind === 'events' ? Math.ceil(afterShare * versionOf(world.log.rowsOf(this.target))) : 0)
    this.name = `watcher ${number} (${kind} of ${code.name}/${id})`
    this.#startedAt = world.journal.note(caller.name, `${this.name} opens${after > 0 ? ` after version ${after}` : ''}`)
    this.#dueAt = world.cluster.clock.now() + timeoutMs
    this.#logSinceStart = world.log.follow(this.target)
    this.#states = new StateTrail(versions, this.#logSinceStart, { aggregate: workload.aggregate, tagged })
    this.#events = new EventTrail(versions, this.#logSinceStart, { code, after })
  }

  /** Rejects if the call throws anything but a `ReadError`. */
  async run(): Promise<void> {
    const { caller, planned } = this
    const { journal } = this.world
    if (planned.abortAfterMs !== undefined) void this.#sleep(planned.abortAfterMs).then(() => this.abort())
    const call = this.#call(refOf(caller, this.#code, planned.id))
    const end = await orReadError(call).finally(() => (this.hasEnded = true))
    const reason = end instanceof ReadError ? this.#reasonFor(end) : (end ?? this.#reasonToEnd())
    const told = end instanceof ReadError ? `with ${end.code}` : 'without an error'
    journal.note(caller.name, `${this.name} ends ${told}`)
    if (reason !== undefined) return journal.count('watchers', `ended by ${reason}`)
    const cause = end instanceof ReadError ? `: ${errorText(end)}` : ''
    this.#report({ kind: 'watcher-ended', message: `ended ${told}, for no documented reason${cause}` })
  }

  abort(): void {
    this.#aborter.abort()
  }

  /** Whether it is right for it to be open, with what it has given, going by the log of the periods. */
  isCurrent(periods: readonly LogPeriod[]): boolean {
    if (this.#gaveErased || this.#aborter.signal.aborted || this.caller.membership === 'left') return false
    return (this.planned.kind === 'events' ? this.#events : this.#states).isCurrent(periods)
  }

  /** Gives the reason if the caller itself ended the call. */
  #call(ref: AnyRef): Promise<string | undefined> {
    const { kind, tagged } = this.planned
    const { signal } = this.#aborter
    if (kind === 'until') return this.#until(ref)
    if (kind === 'events')
      return this.#loop(ref.events({ after: this.#after, signal }), (event) => this.#events.add(event))
    return this.#loop(ref.watch({ tagged, signal }), (reading) => {
      this.#gaveErased ||= reading.erased === true
      return this.#states.add(reading)
    })
  }

  async #loop<Value extends Pick<Reading<unknown>, 'version'>>(
    values: AsyncIterable<Value>,
    check: (value: Value) => Violation | undefined,
  ): Promise<string | undefined> {
    const { journal } = this.world
    const { kind, pauseMs } = this.planned
    for await (const value of values) {
      const isLast = this.#noteValue(`version ${value.version}`)
      this.#report(check(value))
      if (value.version < this.#lastVersion) journal.count('watchers', `${kind} went back`)
      this.#lastVersion = value.version
      if (isLast) return 'break'
      if (pauseMs > 0 && !this.hurries) await this.#sleep(pauseMs)
    }
    return undefined
  }

  async #until(ref: AnyRef): Promise<string | undefined> {
    const { caller, name } = this
    const { tagged, timeoutMs } = this.planned
    let passed: { readonly state: unknown } | undefined
    const test = (state: unknown): boolean => {
      if (this.#noteValue('a state to test')) passed ??= { state }
      this.#report(this.#states.add({ state }))
      return passed !== undefined
    }
    const options = { tagged, timeoutMs: timeoutMs ?? LONGER_THAN_A_RUN_MS, signal: this.#aborter.signal }
    const wait = (): Promise<Reading<unknown> | ReadError> => orReadError(ref.until(test, options))
    const result = await (timeoutMs ? this.world.calls.timed({ caller, name, timeoutMs }, wait) : wait())
    if (result instanceof ReadError && passed === undefined) throw result
    const isRight =
      result && !(result instanceof ReadError) && result.state === passed?.state
        ? this.#states.isCurrent(this.#logSinceStart(), result)
        : false
    if (!isRight)
      this.#report({
        kind: 'watched-uncommitted',
        message: `gave ${show(result)}, but ${show(passed)} passed its test`,
      })
    return 'a passed test'
  }

  /** Says whether this is the last value that the caller wants. */
  #noteValue(what: string): boolean {
    const { journal } = this.world
    journal.note(this.caller.name, `${this.name} gives ${what}`)
    journal.count('watchers', `value of ${this.planned.kind}`)
    if (this.#gaveErased || this.#aborter.signal.aborted)
      this.#report({ kind: 'watcher-ended', message: `gave ${what} after its end` })
    return ++this.#values >= this.planned.lastValue
  }

  #reasonToEnd(): string | undefined {
    if (this.#aborter.signal.aborted) return 'abort'
    if (this.caller.membership !== 'member') return 'stop'
    return (this.planned.kind === 'watch' ? this.#gaveErased : this.#wasErased) ? 'erasure' : undefined
  }

  #reasonFor({ code, message }: ReadError): string | undefined {
    const { cluster, revisions, plan } = this.world
    const { kind, workload } = this.planned
    const { revision } = this.#code
    const periods = this.#logSinceStart()
    const isUntil = kind === 'until'
    const isDocumented: Record<string, boolean> = {
      WAIT_TIMEOUT: isUntil && (this.#aborter.signal.aborted || cluster.clock.now() > this.#dueAt - 0.001),
      CLOSING: isUntil && this.caller.membership !== 'member',
      ERASED: isUntil && this.#wasErased,
      VERSION_MISMATCH: this.#values === 0 && periods.some(({ first }) => versionOf(first) < this.#after),
      STORE_UNAVAILABLE: wentBelow(periods, this.#after),
      FAILED: !plan.isBuiltIn && kind !== 'events' && message.includes('maxResultBytes'),
      OUTDATED: workload.older !== undefined,
    }
    const metNewerEvent = kind === 'events' && periods.some(({ last }) => last.some((row) => row.revision > revision))
    if (code === 'OUTDATED' && !metNewerEvent)
      revisions.checkOutdated({ ...this.target, revision, startedAt: this.#startedAt }, workload, periods)
    return isDocumented[code] ? code : undefined
  }

  get #wasErased(): boolean {
    return this.#logSinceStart().some(({ last }) => isErased(last))
  }

  /** Not a timer of the caller's process, which must have none left once it has stopped. */
  #sleep(durationMs: number): Promise<void> {
    return this.caller.process.hear(new Promise((resolve) => this.world.cluster.clock.setTimer(durationMs, resolve)))
  }

  #report(found: Violation | undefined): void {
    if (found) this.world.journal.violate(found.kind, `On ${this.caller.name}, ${this.name} ${found.message}`)
  }
}
