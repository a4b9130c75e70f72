import { StoreError } from '@wow/cluster-core'
import type { Append, CompleteEventLog, LogRow, Page } from '@wow/kernel'
import { Decider } from '../../../../../kernel/dist/commands/decider.js'
import type { PlantedFaults } from '../planted-fault.ts'
import { overlay, wrapMethod } from '../wrap.ts'

const COPY = ' copy at '

/** The memory log cannot hold a request id twice. So a second row gets a suffix, which no query then shows. */
async function withFreeRequestIds(log: CompleteEventLog, append: Append): Promise<Append> {
  const taken = await log.find(append.rows.map(({ requestId }) => ({ stream: append.stream, requestId })))
  const rows = append.rows.map((row, index) =>
    taken[index] ? { ...row, requestId: row.requestId + COPY + row.position } : row,
  )
  return { ...append, rows }
}

function withoutSuffixes<Row extends LogRow>(page: Page<Row>): Page<Row> {
  return { ...page, rows: page.rows.map((row) => ({ ...row, requestId: row.requestId.split(COPY)[0]! })) }
}

export const COMMAND_FAULTS: PlantedFaults = {
  'skip the deduplication key': {
    sharedLog: (log) => ({
      append: async (batch) => log.append(await Promise.all(batch.map((append) => withFreeRequestIds(log, append)))),
      feed: { read: async (...args) => (await log.feed.read(...args)).map(withoutSuffixes) },
      history: overlay(log.history, { read: async (...args) => withoutSuffixes(await log.history.read(...args)) }),
    }),
    showsAs: ['ran-twice'],
  },
  'reject from a stale cache without logging': {
    patchKernel: () =>
      wrapMethod(Decider, 'decide', (decide) => (pending, head, now) => {
        const decided = decide(pending, head, now)
        const { outcome, row } = decided
        if (row === undefined || !('status' in outcome) || outcome.status !== 'rejected') return decided
        pending.settle(outcome)
        return { outcome }
      }),
    showsAs: ['lost', 'other-answer'],
  },
  'answer before the commit': {
    patchKernel: () =>
      wrapMethod(Decider, 'decide', (decide) => (pending, head, now) => {
        const decided = decide(pending, head, now)
        const place =
          pending.context.extras?.wait === undefined ? {} : { row: { partition: 0, position: 0, offset: 0 } }
        if (decided.row) pending.settle({ ...decided.outcome, ...place })
        return decided
      }),
    showsAs: ['lost', 'other-answer', 'ran-twice', 'out-of-order'],
  },
  'treat a doubtful append as failed': {
    ownLog: (log) => ({
      append: (batch) =>
        log.append(batch).catch((cause: unknown) => {
          throw new StoreError('The append failed', { unchanged: true, cause })
        }),
    }),
    showsAs: ['executed-after-all'],
  },
}
