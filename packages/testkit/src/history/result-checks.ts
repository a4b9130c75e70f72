// What callers were told, against what the log holds.
import { isDeepStrictEqual } from 'node:util'
import { decodeAnswer } from '@wow/kernel'
import { claimsARow, mayHaveWritten, repeatsErased, sendersOf } from './claims.ts'
import { outlasts } from './eras.ts'
import type { AggregateHistory, Finding, LoggedRow, SendRecord, Violation } from './history.ts'
import { show } from './show.ts'

const UNLOGGED_FIELDS = new Set(['duplicate', 'handled', 'reason', 'unhandled', 'error'])

export function* resultViolations(history: AggregateHistory): Generator<Finding> {
  const rowsByRequestId = Map.groupBy(history.rows, (row) => row.requestId)
  for (const [requestId, rows] of rowsByRequestId) {
    const name = `${history.label}: ${requestId}`
    const senders = sendersOf(rows[0]!, history)
    if (rows.length > 1) yield { kind: 'ran-twice', message: `${name} has ${rows.length} rows` }
    if (senders.length === 0)
      yield { kind: 'never-sent', message: `${name} is logged as a ${rows[0]!.type} that nobody sent` }
    else if (!senders.some((send) => mayHaveWritten(send, history.era))) {
      yield {
        kind: 'executed-after-all',
        message: `${name} is logged, but was answered ${show(senders.map((send) => send.result))}`,
      }
    }
  }
  const revision = highestRevision(history.rows)
  const revisionSeenBy = ({ startedAt = -Infinity }: SendRecord): number =>
    history.era.earlierRewinds
      .filter(({ at }) => at > startedAt)
      .reduce((highest, { before }) => Math.max(highest, highestRevision(before)), revision)
  for (const [requestId, sends] of Map.groupBy(history.sends, (send) => send.requestId)) {
    const name = `${history.label}: ${requestId}`
    const row = rowsByRequestId.get(requestId)?.[0]
    for (const call of sends)
      for (const violation of sendViolations(name, call, row, revisionSeenBy(call))) yield { ...violation, call }
    const firsts = sends.filter(({ result }) => claimsARow(result) && !result.duplicate)
    const { length } = firsts.filter((send) => !outlasts(send, history.era))
    if (length > 1) yield { kind: 'ran-twice', message: `${name} was answered as new ${length} times` }
    const senders = row && firsts.length > 0 ? sendersOf(row, history) : []
    for (const call of firsts.filter((send) => senders.length > 0 && !senders.includes(send)))
      yield { kind: 'ran-twice', message: `${name} was answered as new, but its row is from another send`, call }
  }
}

function highestRevision(rows: readonly LoggedRow[]): number {
  return rows.reduce((highest, row) => (row.revision > highest ? row.revision : highest), 0)
}

function* sendViolations(
  name: string,
  { result, retried, decisions = [] }: SendRecord,
  row: LoggedRow | undefined,
  loggedRevision: number,
): Generator<Violation> {
  // Older code may learn only from a conflict that the history is newer. Unless it did I/O, it then passes the command on.
  const newest = Math.max(loggedRevision, ...decisions.map(({ pureRevision = 0 }) => pureRevision))
  const nodes = new Set(
    decisions.filter(({ pureRevision = newest }) => pureRevision === newest).map(({ node }) => node),
  )
  if (nodes.size > 1 && !retried)
    yield { kind: 'decided-on-two-nodes', message: `${name} was decided on ${[...nodes].join(' and ')}` }
  if (!claimsARow(result) && !repeatsErased(result) && result?.code !== 'REQUEST_ID_REUSED') return
  if (row === undefined) return yield { kind: 'lost', message: `${name} has no row, but was answered ${show(result)}` }
  if (!claimsARow(result)) return
  const told = Object.fromEntries(Object.entries(result).filter(([field]) => !UNLOGGED_FIELDS.has(field)))
  const logged = { code: 'OK', ...decodeAnswer(row.answer ?? '{}'), requestId: row.requestId, version: row.version }
  if (!isDeepStrictEqual(told, logged)) {
    yield { kind: 'other-answer', message: `${name} was answered ${show(told)}, but is logged as ${show(logged)}` }
  }
}
