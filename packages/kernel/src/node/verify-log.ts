import {
  errorText,
  functionOption,
  MAX_RESULT_DEPTH,
  parseOptions,
  quote,
  senderOptionsShape,
} from '@wow/cluster-core/internal'
import { z } from 'zod'
import { AggregateType } from '../aggregates/aggregate-type.ts'
import type { SomeAggregate } from '../aggregates/aggregate.ts'
import { missingPortText } from '../log/log-client.ts'
import { scanKind } from '../log/scan-kind.ts'
import { isSameState } from '../data/same-state.ts'
import { DELETION_MARKER, TOMBSTONE } from '../data/row-kinds.ts'
import type { ScannedRow } from '../ports/log-scanner.ts'
import { gapProblem, placeBefore } from '../state/head.ts'
import { Replay, restartsReplay } from '../state/replay.ts'
import { decodeSnapshot, snapshotTagOf } from '../state/snapshot-format.ts'
import { aggregatesOption, ignoredAggregatesOption, logOption, type Store } from './options.ts'
import { progressPrinter } from './progress-printer.ts'
import { undefinedKinds } from './stored-kinds.ts'

const MAX_PROBLEMS = 1000

export interface VerifyOptions {
  readonly service: string
  /** It is not opened, so it is neither created nor migrated. */
  readonly store: Pick<Store, 'log'>
  readonly aggregates: readonly SomeAggregate[]
  /** As a node's. Default: none. */
  readonly ignoredAggregates?: readonly string[] | undefined
  /** As a node's. Default: 16 MiB. */
  readonly maxResultBytes?: number | undefined
  /** Called after each page of rows. Default: a line on standard error every 2 s. */
  readonly onProgress?: ((progress: VerifyProgress) => void) | undefined
}

export interface VerifyProgress {
  /** How many have been checked so far. */
  readonly aggregates: number
  readonly rows: number
  readonly problemCount: number
}

export interface LogProblem {
  /**
   * `event`: this code cannot read it. `evolve`: that failed. `hole`: rows or their events are missing. `snapshot`: it
   * differs from a replay. `undefined-aggregate`: the log has a kind that is not among `aggregates`.
   */
  readonly kind: 'event' | 'evolve' | 'hole' | 'snapshot' | 'undefined-aggregate'
  readonly context: string
  readonly aggregate: string
  /** Absent for `undefined-aggregate`. */
  readonly id?: string
  readonly position?: number
  readonly message: string
}

export interface LogReport extends VerifyProgress {
  readonly ok: boolean
  /** The first 1,000. */
  readonly problems: LogProblem[]
}

const optionsSchema = z.strictObject({
  service: senderOptionsShape.service,
  store: z.object(
    { log: logOption.refine((log) => log.scanner, missingPortText('scanner', 'verifyLog')) },
    'must be a store, such as sqliteStore(file)',
  ),
  aggregates: aggregatesOption,
  ignoredAggregates: ignoredAggregatesOption,
  maxResultBytes: senderOptionsShape.maxResultBytes,
  onProgress: functionOption<VerifyOptions['onProgress']>().optional(),
})

/** Tries the given code on all that the service has stored. It only reads, so nodes may be running. */
export async function verifyLog(options: VerifyOptions): Promise<LogReport> {
  const settings = parseOptions('verifyLog', optionsSchema, options)
  const { service, aggregates, onProgress = progressPrinter(progressText) } = settings
  const scanner = settings.store.log.scanner!
  const problems: LogProblem[] = undefinedKinds(await scanner.listKinds(service), aggregates, settings).map(
    ({ context, aggregate, message }) => ({ kind: 'undefined-aggregate', context, aggregate, message }),
  )
  const progress = { aggregates: 0, rows: 0, problemCount: problems.length }
  for (const aggregate of aggregates) {
    const type = new AggregateType(aggregate, { maxBytes: settings.maxResultBytes, maxDepth: MAX_RESULT_DEPTH })
    const snapshotTag = snapshotTagOf(aggregate)
    let history: HistoryCheck | undefined
    const finishHistory = (): void => {
      if (history === undefined) return
      history.finish()
      progress.aggregates++
      progress.problemCount += history.problemCount
      problems.push(...history.problems.slice(0, Math.max(MAX_PROBLEMS - problems.length, 0)))
    }
    for await (const rows of scanKind(scanner, { service, context: aggregate.context, aggregate: aggregate.name })) {
      for (const row of rows) {
        if (row.id !== history?.id) {
          finishHistory()
          history = new HistoryCheck(type, snapshotTag, row.id)
        }
        history.add(row, row === rows[0])
      }
      progress.rows += rows.length
      onProgress({ ...progress })
    }
    finishHistory()
  }
  return { ok: progress.problemCount === 0, ...progress, problems }
}

/** Replays one aggregate. After a problem it still checks the events, but has no state any more. */
class HistoryCheck {
  problems: LogProblem[] = []
  problemCount = 0
  #place = { position: 0, version: 0 }
  #replay: Replay | undefined
  /** Holes that a sweep may have made. They are harmless if a summary follows. */
  readonly #possibleTrims = new Set<number>()

  constructor(
    private readonly type: AggregateType,
    private readonly snapshotTag: string | undefined,
    readonly id: string,
  ) {}

  /** A sweep may delete rows between two pages. */
  add(row: ScannedRow, startsPage: boolean): void {
    const { type } = this
    const isRestart = restartsReplay(row)
    if (row.kind === TOMBSTONE || row.kind === DELETION_MARKER) this.#forgetProblems(() => true)
    else if (isRestart)
      this.#forgetProblems(({ kind, position }) => kind === 'hole' && this.#possibleTrims.has(position!))
    if (row.kind === TOMBSTONE) return void (this.#replay = undefined)
    const gap = gapProblem(isRestart ? placeBefore(row) : this.#place, row)
    if (gap !== undefined) this.#report('hole', row, gap)
    if (row.position > this.#place.position + 1 && (startsPage || this.#place.position === 0))
      this.#possibleTrims.add(row.position)
    this.#place = row
    let step: LogProblem['kind'] = 'event'
    try {
      const events = type.eventsOf(this.id, row)
      if (this.problemCount > 0) return
      step = 'evolve'
      this.#replay ??= new Replay(type, this.id)
      this.#replay.apply({ ...row, timers: row.timers ?? null }, events)
      if (this.#differsFromSnapshot(row))
        this.#report('snapshot', row, 'its snapshot differs from a replay. Change the snapshotVersion')
    } catch (error) {
      this.#report(step, row, step === 'event' ? errorText(error) : `evolve failed: ${errorText(error)}`)
    }
  }

  /** A load ends by freezing the state, which fails unless that is data. */
  finish(): void {
    try {
      if (this.problemCount === 0) this.#replay?.finish()
    } catch (error) {
      this.#report('evolve', this.#place, errorText(error))
    }
  }

  /** For problems in rows that no load replays. */
  #forgetProblems(isHarmless: (problem: LogProblem) => boolean): void {
    const left = this.problems.filter((problem) => !isHarmless(problem))
    this.problemCount = left.length === 0 ? 0 : this.problemCount - this.problems.length + left.length
    this.problems = left
  }

  /** Only a snapshot that a node with this code would use counts. */
  #differsFromSnapshot({ snapshot, token }: ScannedRow): boolean {
    const content = snapshot && snapshot.tag === this.snapshotTag ? decodeSnapshot(snapshot.state) : undefined
    return content?.token === token && !isSameState(content.state, this.#replay!.state)
  }

  #report(kind: LogProblem['kind'], { position }: Pick<ScannedRow, 'position'>, problem: string): void {
    const { aggregate, label } = this.type
    const message = `${label} ${quote(this.id)}: ${problem}`
    if (this.problemCount++ < MAX_PROBLEMS)
      this.problems.push({
        kind,
        context: aggregate.context,
        aggregate: aggregate.name,
        id: this.id,
        position,
        message,
      })
  }
}

function progressText({ aggregates, rows, problemCount }: VerifyProgress): string {
  return `verifyLog has checked ${rows} rows of ${aggregates} aggregates, and found ${problemCount} problems`
}
