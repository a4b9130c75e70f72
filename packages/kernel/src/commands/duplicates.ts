import { ResultCodes } from '@wow/cluster-core'
import { nameOf } from '@wow/cluster-core/internal'
import type { AggregateType } from '../aggregates/aggregate-type.ts'
import type { KernelCommand } from '../data/command.ts'
import { fingerprintOf, revisionOf } from '../data/fingerprint.ts'
import { erased, outdated, withTag, type KernelOutcome, type LoggedOutcome } from '../data/outcomes.ts'
import type { LogRow } from '../ports/rows.ts'
import type { PendingCommand } from './pending-command.ts'

/** For a command whose request id already has the given row. */
export function duplicateOutcome(
  row: LogRow,
  { command, fingerprint }: PendingCommand,
  type: AggregateType,
): KernelOutcome {
  if (row.answer === null || row.fingerprint === null) return { ...erased(command), duplicate: true }
  const isIdentical = row.type === command.type && row.fingerprint === fingerprint
  const mismatch = isIdentical ? undefined : compare({ type: row.type, fingerprint: row.fingerprint }, command, type)
  if (mismatch) return mismatch
  const outcome = { ...(JSON.parse(row.answer) as LoggedOutcome), version: row.version, duplicate: true }
  // A row without events does not say which row made its version.
  return row.events === null ? outcome : withTag(outcome, { version: row.version, versionToken: row.token }, command)
}

/**
 * Gives nothing if both are the same request. During a deploy, an old caller and a new one may each send it in the shape
 * that they know.
 */
function compare(
  first: { readonly type: string; readonly fingerprint: string },
  command: KernelCommand,
  { aggregate, upcasters }: AggregateType,
): KernelOutcome | undefined {
  const [firstRevision, revision] = [revisionOf(first.fingerprint), command.revision ?? 1]
  if (firstRevision > aggregate.revision) {
    const isAlike = first.type === command.type && first.fingerprint === fingerprintOf(command.body, firstRevision)
    return isAlike
      ? undefined
      : outdated(`The request id was used on ${nameOf(command)} with revision ${firstRevision}`)
  }
  const reused = (what: string): KernelOutcome => ({
    status: 'rejected',
    code: ResultCodes.REQUEST_ID_REUSED,
    message: `The request id was used before on ${nameOf(command)}, with ${what}`,
  })
  const earlier = upcasters.changesTo('commands', first.type, firstRevision, revision)
  const repeat = upcasters.command(command, revision, firstRevision)
  if (!('type' in repeat)) return reused('another body')
  if (repeat.type !== earlier.type) return reused('another type of command')
  // The first body is not stored, so it cannot be converted and compared. The request id alone must do.
  if (earlier.conversions.length > 0) return undefined
  return fingerprintOf(repeat.body, firstRevision) === first.fingerprint ? undefined : reused('another body')
}
