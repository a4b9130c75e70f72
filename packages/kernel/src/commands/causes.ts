// A command that follows from a lost event must not commit, or the log would have an effect without its cause.
import { nameOf } from '@wow/cluster-core/internal'
import { decodeCause } from '../data/cause.ts'
import type { KernelCommand } from '../data/command.ts'
import type { KernelOutcome } from '../data/outcomes.ts'
import type { LogClient } from '../log/log-client.ts'
import type { RowIdentity } from '../ports/event-log.ts'
import type { Stream } from '../ports/rows.ts'

/** For a command that has a `causeToken`. */
export function causeOf({ cause, causeToken }: KernelCommand, { service }: Stream): RowIdentity {
  const { context, aggregate, id, position } = decodeCause(cause!)
  return { stream: { service, context, aggregate, id }, position, token: causeToken! }
}

/** Gives the command's outcome if its cause is lost. Rejects with a `LoadError`. */
export async function lostCauseOutcome(
  log: LogClient,
  command: KernelCommand,
  target: Stream,
): Promise<KernelOutcome | undefined> {
  if (command.causeToken === undefined) return undefined
  const { stream, position, token } = causeOf(command, target)
  const { previousToken } = await log.load({ stream, afterPosition: position })
  const message = `Its cause, the command at position ${position} of ${nameOf(stream)}, is no longer in the log`
  return previousToken === token ? undefined : { status: 'failed', message }
}
