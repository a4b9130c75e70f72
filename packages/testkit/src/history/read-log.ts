import { countOption, parseOptions } from '@wow/cluster-core/toolkit'
import type { EventLog } from '@wow/kernel'
import { z } from 'zod'
import type { LoggedRow } from './history.ts'

export interface LogPlace {
  readonly service: string
  readonly contexts: readonly string[]
  readonly partitions: number
}

const PAGE = { maxRows: 1000, maxBytes: 2 ** 24 }

const placeSchema = z.strictObject({
  service: z.string(),
  contexts: z.array(z.string()).min(1),
  partitions: countOption,
})

/** Every row of the given contexts, partition by partition. */
export async function readLog(log: EventLog, place: LogPlace): Promise<LoggedRow[]> {
  const { service, contexts, partitions } = parseOptions('readLog', placeSchema, place)
  const { feed } = log
  if (feed === undefined) throw new TypeError('readLog needs a log with the "feed" port')
  const rows: LoggedRow[] = []
  await log.open()
  try {
    for (const context of contexts) {
      for (let partition = 0; partition < partitions; partition++) {
        for (let afterOffset = 0, more = true; more;) {
          const page = (await feed.read({ service, context }, [{ partition, afterOffset }], PAGE))[0]!
          for (const row of page.rows) rows.push({ ...row, context, partition })
          afterOffset = page.rows.at(-1)?.offset ?? afterOffset
          more = page.more && page.rows.length > 0
        }
      }
    }
  } finally {
    await log.close()
  }
  return rows
}
