import type { Answer } from '../answers.ts'
import { decodeEvents } from '../data/row-text.ts'
import { failure, type Verdict } from '../decide/verdict.ts'
import type { Append, LogRow, Stream } from '../event-log.ts'
import type { Room } from '../log/group-commit.ts'
import { bytesOf } from '../log/row-bytes.ts'
import { newToken } from '../log/row-token.ts'
import { headAt, type Head } from '../state/head.ts'
import type { HistorySource } from '../state/replay.ts'
import type { PendingCommand } from './pending-command.ts'
import { repeatedAnswer } from './repeats.ts'

export interface Step {
  readonly pending: PendingCommand
  readonly answer: Answer
  /** The row of this run with which its answer stands or falls. */
  readonly row: LogRow | undefined
  readonly error?: unknown
}

/** Consecutive commands of one aggregate, each decided on the state that the one before left. They commit together. */
export class Run implements Append {
  readonly rows: LogRow[] = []
  readonly steps: Step[] = []
  bytes = 0
  /** Where the aggregate will be if the rows commit. */
  head: Head
  readonly stream: Stream
  readonly previousToken: number
  #rowsByRequestId: Map<string, LogRow> | undefined

  constructor(
    private readonly lane: HistorySource,
    readonly base: Head,
  ) {
    this.stream = lane.stream
    this.previousToken = base.token
    this.head = base
  }

  /** True if the command repeats one of this run, and so needs no decision of its own. */
  addRepeat(pending: PendingCommand): boolean {
    if (this.rows.length === 0) return false
    this.#rowsByRequestId ??= new Map(this.rows.map((row) => [row.requestId, row]))
    const row = this.#rowsByRequestId.get(pending.command.requestId)
    if (row) this.steps.push({ pending, answer: repeatedAnswer(row, pending, this.lane.type), row })
    return row !== undefined
  }

  /** A command whose verdict leaves no row can be withdrawn again. */
  add(pending: PendingCommand, verdict: Verdict, time: number): void {
    if (verdict.logged === undefined) {
      pending.phase = 'waiting'
      pending.stages?.enter('lane')
      this.steps.push({ pending, answer: verdict.answer, row: undefined, error: verdict.error })
      return
    }
    try {
      const row = this.#addRow(pending, verdict, time)
      this.steps.push({ pending, answer: { ...verdict.logged, version: row.version, duplicate: false }, row })
    } catch (error) {
      this.add(pending, failure(`The events of ${this.lane.type.label} cannot be applied`, error), time)
    }
  }

  takeRoom(room: Room): this {
    room.commands -= this.steps.length
    room.bytes -= this.bytes
    return this
  }

  #addRow(
    { command, context, fingerprint, stages }: PendingCommand,
    verdict: Verdict & { logged: object },
    time: number,
  ): LogRow {
    const { parts, type } = this.lane
    stages?.enter('commit')
    const events = verdict.events.text
    const answer = JSON.stringify(verdict.logged)
    const row: LogRow = {
      position: this.head.position + 1,
      token: newToken(parts.clock),
      version: this.head.version + (events === null ? 0 : 1),
      kind: 'command',
      revision: type.aggregate.revision,
      type: command.type,
      requestId: command.requestId,
      time,
      writer: context.node,
      fingerprint,
      meta: command.meta === undefined ? null : JSON.stringify(command.meta),
      trace: stages?.trace ?? null,
      answer,
      events,
    }
    const { state } = this.head
    const next =
      events === null ? state : type.evolver.applyToShared(state, verdict.events.events, () => decodeEvents(events))
    this.head = headAt(row, next, this.head)
    this.rows.push(row)
    this.#rowsByRequestId?.set(row.requestId, row)
    this.bytes += bytesOf(row)
    return row
  }
}
