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
  if (firstRevision > aggregate.revision) {
    const isAlike = first.type === command.type && first.fingerprint === fingerprintOf(command.body, firstRevision)
    return isAlike ? undefined : outdated(`The request id was used with revision ${firstRevision} of ${label}`)
  }
  const earlier = upcasters.way('commands', first.type, firstRevision, revision)
  const repeat = upcasters.command(command, revision, firstRevision)
  if (!('type' in repeat)) return reused('another body')
  if (repeat.type !== earlier.type) return reused('another type of command')
  // The first body is not kept, so it cannot be converted. The request id must then speak for itself.
  if (earlier.conversions.length > 0) return undefined
  return fingerprintOf(repeat.body, firstRevision) === first.fingerprint ? undefined : reused('another body')
}

function reused(what: string): Answer {
  return {
    status: 'rejected',
    code: ResultCodes.REQUEST_ID_REUSED,
    message: `The request id was used before, with ${what}`,
  }
}
