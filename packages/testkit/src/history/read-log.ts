import { countOption, parseOptions } from '@wow/cluster-core/toolkit'
import type { EventLog } from '@wow/kernel'
import { z } from 'zod'
import type { LoggedRow } from './history.ts'

export interface LogPlace {
  readonly service: string
  readonly contexts: readonly string[]
  readonly partitions: number
}

const placeSchema = z.strictObject({
  service: z.string(),
  contexts: z.array(z.string()).min(1),
  partitions: countOption,
})

/** Every row of the given contexts, partition by partition. */
export async function readLog(log: EventLog, place: LogPlace): Promise<LoggedRow[]> {
  const { service, contexts, partitions } = parseOptions('readLog', placeSchema, place)
  const rows: LoggedRow[] = []
  await log.open()
  try {
    for (const context of contexts) {
      for (let partition = 0; partition < partitions; partition++) {
        for (let afterOffset: number | undefined = 0; afterOffset !== undefined;) {
          const page = await log.readPartition({ service, context, partition, afterOffset, maxRows: 1000 })
          for (const row of page) rows.push({ ...row, context, partition })
          afterOffset = page.at(-1)?.offset
        }
      }
    }
  } finally {
    await log.close()
  }
  return rows
}
