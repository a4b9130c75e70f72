import { ResultCodes } from '@wow/cluster-core'
import { ERASED, outdated, type Answer, type LoggedAnswer } from '../answers.ts'
import type { LogRow } from '../event-log.ts'
import { fingerprintOf, revisionOf } from '../fingerprint.ts'
import type { AggregateType } from '../kernel-parts.ts'
import type { PendingCommand } from './pending-command.ts'

/** For a command whose request id has the given row. */
export function repeatedAnswer(row: LogRow, pending: PendingCommand, type: AggregateType): Answer {
  if (row.answer === null || row.fingerprint === null) return { ...ERASED, duplicate: true }
  const isIdentical = row.type === pending.type && row.fingerprint === pending.fingerprint
  const objection = isIdentical ? undefined : compare({ type: row.type, fingerprint: row.fingerprint }, pending, type)
  return objection ?? { ...(JSON.parse(row.answer) as LoggedAnswer), version: row.version, duplicate: true }
}

/** During a deploy, one request may be sent by an old caller and by a new one, each in the shape that it knows. */
function compare(
  first: { readonly type: string; readonly fingerprint: string },
  { command }: PendingCommand,
  { aggregate, upcasters, label }: AggregateType,
): Answer | undefined {
  const [firstRevision, revision] = [revisionOf(first.fingerprint), command.revision ?? 1]
  // The first body is not kept, so it cannot be brought up to this one. The request id must then speak for itself.
  if (upcasters.changesCommand(first.type, firstRevision, revision)) return undefined
  try {
    const { type, body } = upcasters.command(command, revision, firstRevision)
    // As a caller would have sent it: an upcaster may well leave a field undefined.
    const asSent: unknown = JSON.parse(JSON.stringify({ body })).body
    if (type === first.type && fingerprintOf(asSent, firstRevision) === first.fingerprint) return undefined
    if (firstRevision > aggregate.revision)
      return outdated(`The request id was used with revision ${firstRevision} of ${label}`)
    return reused(type === first.type ? 'another body' : 'another type of command')
  } catch {
    return reused('another body')
  }
}

function reused(what: string): Answer {
  return {
    status: 'rejected',
    code: ResultCodes.REQUEST_ID_REUSED,
    message: `The request id was used before, with ${what}`,
  }
}
