import type { ExecuteContext } from '@wow/cluster-core'
import type { KernelOutcome, OwnPlace, Unlogged } from '../data/outcomes.ts'
import type { TimerChanges } from '../data/timer-text.ts'
import type { BatchCapacity, OrderedAppend } from '../log/group-commit.ts'
import { bytesOf } from '../log/rows.ts'
import type { RowIdentity } from '../ports/event-log.ts'
import type { LogRow, Stream } from '../ports/rows.ts'
import type { StoredTimer } from '../ports/timer-index.ts'
import type { Head } from '../state/head.ts'
import { causeOf } from './causes.ts'
import type { Decided } from './decider.ts'
import type { PendingCommand } from './pending-command.ts'

/** Hears what this node has written. The node passes it on to the subscriptions, the timers and the watchers. */
export interface CommitListener {
  /** The first row is at the given offset. `waited` has the places of the commands whose callers wait, if any do. */
  committed(append: PendingAppend, offset: number, waited: readonly OwnPlace[] | undefined): void
  erased(stream: Stream): void
}

export interface Entry extends Unlogged {
  readonly pending: PendingCommand
  /** The outcome holds only if this row commits. A duplicate within the append shares the first command's row. */
  readonly row: LogRow | undefined
}

/** Consecutive commands of one aggregate, each decided on the state that the one before left. They commit together. */
export class PendingAppend implements OrderedAppend {
  readonly previousToken: number
  readonly rows: LogRow[] = []
  readonly entries: Entry[] = []
  timers: Map<string, StoredTimer | null> | undefined
  causes: RowIdentity[] | undefined
  expiresAt: number | undefined
  order: number | undefined
  #head: Head
  #bytes = 0
  #rowsByRequestId: Map<string, LogRow> | undefined

  constructor(
    readonly stream: Stream,
    readonly base: Head,
    /** For a kind with retention. `decidedAt` is by the store's clock, and no later than the commit. */
    private readonly kept?: { readonly decidedAt: number; readonly keepMs: number },
  ) {
    this.previousToken = base.token
    // Only an empty history can look the same again once these rows have been deleted.
    if (kept && base.token === 0) this.expiresAt = kept.decidedAt + kept.keepMs
    this.#head = base
  }

  /** The aggregate's state if the rows commit. */
  get head(): Head {
    return this.#head
  }

  /** Some outcome has no row, so the log has not checked it. */
  get hasUnlogged(): boolean {
    return this.entries.some(({ row }) => !row)
  }

  rowOf(requestId: string): LogRow | undefined {
    if (this.rows.length === 0) return undefined
    this.#rowsByRequestId ??= new Map(this.rows.map((row) => [row.requestId, row]))
    return this.#rowsByRequestId.get(requestId)
  }

  add(pending: PendingCommand, decided: Decided): void {
    const { outcome, row, error } = decided
    this.entries.push({ pending, outcome, row, error })
    if (decided.row === undefined) return pending.markWaiting()
    this.#head = decided.head
    this.rows.push(decided.row)
    this.#rowsByRequestId?.set(decided.row.requestId, decided.row)
    this.#bytes += bytesOf(decided.row)
    if (pending.command.causeToken !== undefined) (this.causes ??= []).push(causeOf(pending.command, this.stream))
    const { triedSince } = pending.command
    if (triedSince !== undefined && this.kept)
      this.expiresAt = Math.min(this.expiresAt ?? Infinity, triedSince + this.kept.keepMs)
    if (decided.timerChanges) this.#updateTimers(decided.timerChanges, decided.row.position)
  }

  addDuplicate(pending: PendingCommand, outcome: KernelOutcome, row: LogRow): void {
    this.entries.push({ pending, outcome, row })
  }

  fills(capacity: BatchCapacity): boolean {
    return this.entries.length >= capacity.commands || this.#bytes >= capacity.bytes
  }

  subtractFrom(capacity: BatchCapacity): this {
    capacity.commands -= this.entries.length
    capacity.bytes -= this.#bytes
    return this
  }

  #updateTimers({ fired, set = [], cancelled = [] }: TimerChanges, position: number): void {
    const timers = (this.timers ??= new Map<string, StoredTimer | null>())
    if (fired) timers.set(fired.name, null)
    for (const name of cancelled) timers.set(name, null)
    for (const definition of set) {
      const { name, token, dueAt } = definition
      timers.set(name, { name, token, dueAt, position, definition: JSON.stringify(definition) })
    }
  }
}

/** A caller that waits for subscriptions is told where its command's row is. */
export function withRowPlace(
  outcome: KernelOutcome,
  position: number,
  offset: number,
  { extras, partition }: ExecuteContext,
): KernelOutcome {
  return extras?.wait === undefined ? outcome : { ...outcome, row: { partition, position, offset } }
}
