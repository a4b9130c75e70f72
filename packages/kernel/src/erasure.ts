import { ResultCodes, StoreError, type Clock, type Command, type ExecuteContext } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import { notExecutedAnswer, placed, type Answer } from './answers.ts'
import type { StoredRow, Tombstone } from './event-log.ts'
import type { LaneHost } from './lane/lane.ts'
import { newToken } from './log/row-token.ts'
import { erasureId } from './reserved-ids.ts'
import { erasedHead, TOMBSTONE } from './state/head.ts'

/** One call blanks no more rows, since the first keeps the partition's other writers waiting. */
const ROWS_PER_CALL = 5000

/**
 * It needs no state, so it works on a history that cannot be replayed, and it does not wait for the lane: whatever that
 * has decided finds its position taken. Each step can be repeated. It never rejects.
 */
export async function erase(host: LaneHost, command: Command, context: ExecuteContext): Promise<Answer> {
  const { parts, stream, history, type } = host
  const { log } = parts.settings.store
  const tombstone = tombstoneOf(command, context.node, parts.clock)
  let row: StoredRow | undefined
  try {
    row = await parts.calls.make('erase', () => log.erase(stream, tombstone, ROWS_PER_CALL))
    history.update(erasedHead(row, type.evolver), history.head)
    const { token } = row
    // Newest first, so that what is left at any moment is a history that can be replayed up to the tombstone.
    for (let last = row.position - 1 - ROWS_PER_CALL; last > 0; last -= ROWS_PER_CALL) {
      if (parts.stopping) throw new Error('the node is stopping')
      const positions = { first: Math.max(last - ROWS_PER_CALL + 1, 1), last }
      if (!(await parts.calls.make('erase', () => log.blank(stream, positions, token))))
        throw new Error('the database has lost its tombstone')
    }
    const answer = {
      status: 'committed',
      version: row.version,
      duplicate: row.requestId !== tombstone.requestId,
    } as const
    return placed(answer, row.position, row.offset, context)
  } catch (error) {
    if (row === undefined && error instanceof StoreError && error.unchanged)
      return notExecutedAnswer(ResultCodes.STORE_UNAVAILABLE, `The log did not take the erasure: ${errorText(error)}`)
    return { status: 'unknown', message: `The erasure may be incomplete, so repeat it: ${errorText(error)}` }
  } finally {
    if (row) parts.onErasure(stream, row.offset)
  }
}

function tombstoneOf({ requestId, meta }: Command, writer: string, clock: Clock): Tombstone {
  const payload = { fingerprint: null, trace: null, answer: null, events: null }
  // Every revision can read a tombstone.
  const keys = { kind: TOMBSTONE, revision: 1, type: 'erase', requestId: erasureId(requestId) }
  return {
    ...keys,
    ...payload,
    token: newToken(clock),
    time: clock.wallNow(),
    writer,
    meta: meta === undefined ? null : JSON.stringify(meta),
  }
}
