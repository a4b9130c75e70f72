// The ways in which a lane answers a command that adds no row to the log.
import { errorText } from '@wow/cluster-core/toolkit'
import { Obstacle, placed } from '../answers.ts'
import type { LaneHost } from './lane.ts'
import type { PendingCommand } from './pending-command.ts'
import { repeatedAnswer } from './repeats.ts'
import type { Step } from './run.ts'

/** Gives the logged answer to each command whose request id has one. Each row is let go as soon as it has served. */
export function answerRepeats(
  { parts, stream, type }: LaneHost,
  commands: readonly PendingCommand[],
): Promise<unknown> {
  const lookUps = commands.map(async (pending) => {
    if (pending.answered) return
    const row = await parts.reader.find({ stream, requestId: pending.command.requestId })
    if (row) pending.settle(placed(repeatedAnswer(row, pending, type), row.position, row.offset, pending.context))
  })
  return Promise.all(lookUps)
}

/** A failure is also reported to the node's log. */
export function giveUnlogged({ parts, type }: LaneHost, { pending, answer, error }: Omit<Step, 'row'>): void {
  if (pending.answered) return
  if ('status' in answer && answer.status === 'failed') {
    const subject = `${type.label} ${pending.type}`
    parts.reporter.notify({ level: 'error', kind: 'command-failed', subject, message: answer.message!, error })
  }
  pending.settle(answer)
}

/** True if the log can be read, but this code cannot understand what it holds. */
export function isAboutHistory(error: unknown): boolean {
  return !(error instanceof Obstacle) || !('status' in error.answer) || error.answer.status === 'failed'
}

/** The history cannot be had or understood. No row of these commands may be on its way. */
export async function turnAway(host: LaneHost, commands: readonly PendingCommand[], error: unknown): Promise<void> {
  const obstacle =
    error instanceof Obstacle ? error : new Obstacle({ status: 'failed', message: errorText(error) }, { cause: error })
  const { answer, cause } = obstacle
  if (isAboutHistory(error)) await answerRepeats(host, commands).catch(() => {})
  for (const pending of commands) giveUnlogged(host, { pending, answer, error: cause })
}
