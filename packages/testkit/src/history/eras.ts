// Rewinds cut an aggregate's history into eras. Each result must fit the log of one era in which its call was open.
import type { AggregateHistory, Era, Finding, History, LoggedRow, Rewind, Span, Target, Violation } from './history.ts'
import { keyOf, TOMBSTONE, type FiringRecord, type SendRecord } from './history.ts'
import { TimerLedger } from './timer-ledger.ts'

/** The part of a history that concerns one aggregate, with only the rewinds that took rows from it. */
export interface AggregateRun extends Pick<AggregateHistory, 'target' | 'sends' | 'reads' | 'erasures'> {
  readonly rows: readonly LoggedRow[]
  readonly rewinds: readonly Rewind[]
  /** By request id. */
  readonly firings: ReadonlyMap<string, FiringRecord>
}

export function byAggregate({
  sends,
  reads,
  erasures = [],
  rows,
  rewinds = [],
  firings = [],
}: History): AggregateRun[] {
  const fired = new Map(firings.map((firing) => [firing.requestId, firing]))
  const group = <Item extends Target>(items: readonly Item[]): Map<string, Item[]> => Map.groupBy(items, keyOf)
  const [sent, read, erased, logged] = [group(sends), group(reads), group(erasures), group(rows)]
  const losses = rewinds.map(({ at, before, after }) => ({ at, before: group(before), after: group(after) }))
  const groups: Map<string, Target[]>[] = [sent, read, erased, logged, ...losses.map(({ before }) => before)]
  return [...new Map(groups.flatMap((each) => [...each]))].map(([key, [first]]) => ({
    target: { context: first!.context, aggregate: first!.aggregate, id: first!.id },
    sends: sent.get(key) ?? [],
    reads: read.get(key) ?? [],
    erasures: erased.get(key) ?? [],
    rows: logged.get(key) ?? [],
    firings: fired,
    rewinds: losses
      .map(({ at, before, after }) => ({ at, before: before.get(key) ?? [], after: after.get(key) ?? [] }))
      .filter(({ before, after }) => after.length < before.length),
  }))
}

export function outlasts({ endedAt = Infinity }: Span, era: Era): boolean {
  return endedAt > era.endedAt
}

/** Checks era by era. A call that outlasts an era, and does not fit it, is checked again in the next. */
export async function checkEras(
  run: AggregateRun,
  check: (history: AggregateHistory) => Promise<Finding[]>,
): Promise<Violation[]> {
  const violations: Violation[] = []
  const checked = new Set<Span>()
  for (const [index, { at, before }] of [...run.rewinds, { at: Infinity, before: run.rows }].entries()) {
    const earlierRewinds = run.rewinds.slice(0, index)
    const previous = earlierRewinds.at(-1)
    const era = { startedAt: previous?.at ?? -Infinity, endedAt: at, kept: previous?.after.at(-1), earlierRewinds }
    const history = historyOf(run, { era, rows: before }, checked)
    for (const call of [...history.sends, ...history.reads, ...history.erasures]) checked.add(call)
    // A faulty row that a rewind keeps is found again in the next era.
    const reported = new Set(violations.map(({ message }) => message))
    for (const { kind, message, call } of await check(history)) {
      if (call && outlasts(call, era)) checked.delete(call)
      else if (!reported.has(message)) violations.push({ kind, message })
    }
  }
  return violations
}

function historyOf(
  { target, sends, reads, erasures, firings }: AggregateRun,
  { era, rows }: { readonly era: Era; readonly rows: readonly LoggedRow[] },
  checked: ReadonlySet<Span>,
): AggregateHistory {
  const hasBegun = ({ startedAt = -Infinity }: Span): boolean => startedAt < era.endedAt
  const isDue = (call: Span): boolean => hasBegun(call) && !checked.has(call)
  const tombstone = rows.find(({ kind }) => kind === TOMBSTONE)
  const timers = new TimerLedger(rows)
  const timerSends = [...timers.firings].flatMap(([{ requestId }, timer]): SendRecord[] => {
    if (timer === undefined) return []
    const { type, body, revision } = timer
    return [{ ...target, type, body, revision, requestId, decisions: firings.get(requestId)?.decisions }]
  })
  return {
    target,
    label: `${target.aggregate} ${JSON.stringify(target.id)}`,
    era,
    sends: sends.filter(isDue),
    reads: reads.filter(isDue),
    erasures: erasures.filter(isDue),
    rows: rows.filter((row) => row !== tombstone),
    tombstone,
    timers,
    sendsByRequestId: Map.groupBy(sends.filter(hasBegun).concat(timerSends), ({ requestId }) => requestId),
    begunErasures: erasures.filter(hasBegun),
  }
}
