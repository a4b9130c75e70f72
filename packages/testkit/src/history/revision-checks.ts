// What must hold while callers and nodes of several revisions work side by side.
import { isDeepStrictEqual } from 'node:util'
import type { SomeAggregate } from '@wow/kernel'
import { claimsARow, sendersOf } from './claims.ts'
import type { AggregateHistory, Finding, SendRecord, Subject } from './history.ts'
import { upcastCommand } from './upcast.ts'

export function* revisionViolations(history: AggregateHistory, { aggregate }: Subject): Generator<Finding> {
  let newest = 0
  for (const row of history.rows) {
    const name = `${history.label}: ${row.requestId}`
    const senders = sendersOf(row, history)
    const needed = Math.max(newest, senders.length === 1 ? (senders[0]!.revision ?? 0) : 0)
    if (row.revision < needed)
      yield { kind: 'misread', message: `${name} needed revision ${needed}, but was decided by ${row.revision}` }
    newest = Math.max(newest, row.revision)

    const sends = history.sendsByRequestId.get(row.requestId) ?? []
    if (senders.length === 0 || sends.length === 1) continue
    // Without `meta`, only the results tell which of them wrote the row.
    const firsts = [senders.find(({ result }) => claimsARow(result) && !result.duplicate) ?? senders].flat()
    for (const send of sends.filter((each) => history.sends.includes(each))) {
      const isSame = (first: SendRecord): boolean =>
        isDeepStrictEqual(upcastCommand(aggregate, first), upcastCommand(aggregate, send))
      if (send.result?.code === 'REQUEST_ID_REUSED' && !claimsARow(send.result) && firsts.every(isSame))
        yield { kind: 'other-answer', message: `${name} took a repeat of its command for another one`, call: send }
      if (claimsARow(send.result) && !firsts.some((first) => isSame(first) || cannotCompare(aggregate, first, send)))
        yield { kind: 'other-answer', message: `${name} gave its answer to two different commands`, call: send }
    }
  }
}

/** The first body is not kept, so once an upcaster has converted it, any later body passes for a repeat. */
function cannotCompare({ upcasters = [], revision }: SomeAggregate, first: SendRecord, later: SendRecord): boolean {
  return upcasters.some(
    ({ from, commands = {} }) =>
      from >= (first.revision ?? revision) &&
      from < (later.revision ?? revision) &&
      Object.hasOwn(commands, first.type) &&
      commands[first.type]!.convert !== undefined,
  )
}
