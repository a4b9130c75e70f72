// What callers were told, against what the log holds.
import { isDeepStrictEqual } from 'node:util'
import { claimsARow, mayHaveWritten, repeatsErased, sendersOf } from './claims.ts'
import type { AggregateHistory, LoggedRow, SendRecord, Violation } from './history.ts'
import { show } from './show.ts'

const UNLOGGED_FIELDS = new Set(['duplicate', 'handled', 'reason', 'unhandled', 'error'])

export function* answerViolations(history: AggregateHistory): Generator<Violation> {
  const rowsByRequestId = Map.groupBy(history.rows, (row) => row.requestId)
  for (const [requestId, rows] of rowsByRequestId) {
    const name = `${history.label}: ${requestId}`
    const senders = sendersOf(rows[0]!, history)
    if (rows.length > 1) yield { kind: 'ran-twice', message: `${name} has ${rows.length} rows` }
    if (senders.length === 0)
      yield { kind: 'never-sent', message: `${name} is logged as a ${rows[0]!.type} that nobody sent` }
    else if (!senders.some(mayHaveWritten)) {
      yield {
        kind: 'executed-after-all',
        message: `${name} is logged, but was answered ${show(senders.map((send) => send.result))}`,
      }
    }
  }
  const revision = history.rows.reduce((highest, row) => (row.revision > highest ? row.revision : highest), 0)
  for (const [requestId, sends] of history.sendsByRequestId) {
    const name = `${history.label}: ${requestId}`
    for (const send of sends) yield* sendViolations(name, send, rowsByRequestId.get(requestId)?.[0], revision)
    const firsts = sends.filter(({ result }) => claimsARow(result) && !result.duplicate)
    if (firsts.length > 1) yield { kind: 'ran-twice', message: `${name} was answered as new ${firsts.length} times` }
  }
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
  const logged = { code: 'OK', ...JSON.parse(row.answer ?? '{}'), requestId: row.requestId, version: row.version }
  if (!isDeepStrictEqual(told, logged)) {
    yield { kind: 'other-answer', message: `${name} was answered ${show(told)}, but is logged as ${show(logged)}` }
  }
}
