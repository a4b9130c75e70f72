// Linearizability. The log fixes the order of an aggregate's versions, so it is enough to compare that with real time.
import { claimsARow, sendersOf } from './claims.ts'
import type { AggregateHistory, Finding, Span } from './history.ts'

interface Observation extends Span {
  readonly name: string
  /** Absent for a row. */
  readonly call?: Span
  /** The aggregate had reached this version when the call ended. */
  readonly reached: number
  /** The call acted on this version, at some moment after it started. */
  readonly actedOn: number
}

export function* orderViolations(history: AggregateHistory): Generator<Finding> {
  const observations = observationsOf(history)
  const keptVersion = history.era.kept?.version ?? 0
  for (const { call, actedOn } of observations) {
    if (call === undefined || actedOn >= keptVersion) continue
    const message = `${history.label}: a read found version ${actedOn}, though a rewind had kept ${keptVersion}`
    yield { kind: 'out-of-order', message, call }
  }
  const byEnd = observations.toSorted((a, b) => (a.endedAt ?? Infinity) - (b.endedAt ?? Infinity) || 0)
  let ended = 0
  let newest: Observation | undefined
  for (const seen of observations.toSorted((a, b) => (a.startedAt ?? -Infinity) - (b.startedAt ?? -Infinity) || 0)) {
    for (; (byEnd[ended]?.endedAt ?? Infinity) < (seen.startedAt ?? -Infinity); ended++) {
      if (byEnd[ended]!.reached > (newest?.reached ?? -1)) newest = byEnd[ended]
    }
    if (newest === undefined || seen.actedOn >= newest.reached) continue
    const message = `${history.label}: ${seen.name} found version ${seen.actedOn}, after ${newest.name} had seen ${newest.reached}`
    yield { kind: 'out-of-order', message, call: seen.call }
  }
}

function observationsOf(history: AggregateHistory): Observation[] {
  const reads = history.reads.map((call) => ({
    name: 'a read',
    call,
    startedAt: call.startedAt,
    endedAt: call.endedAt,
    reached: call.version,
    actedOn: call.askedVersion === undefined ? call.version : Infinity,
  }))
  const answers = Map.groupBy(
    history.sends.filter(({ result }) => claimsARow(result)),
    ({ requestId }) => requestId,
  )
  const commands = history.rows.map((row) => {
    const starts = sendersOf(row, history).map((send) => send.startedAt ?? -Infinity)
    const answered = answers.get(row.requestId) ?? []
    return {
      name: row.requestId,
      startedAt: starts.length > 0 ? Math.min(...starts) : undefined,
      endedAt: Math.min(...answered.map((send) => send.endedAt ?? Infinity)),
      reached: row.version,
      actedOn: row.version - (row.events === null ? 0 : 1),
    }
  })
  return [...reads, ...commands]
}
