import type { EventLog } from '@wow/kernel'
import type { LoggedRow } from './history.ts'

export interface LogPlace {
  readonly service: string
  readonly contexts: readonly string[]
  readonly partitions: number
}

/** Every row of the given contexts, partition by partition. */
export async function readLog(log: EventLog, { service, contexts, partitions }: LogPlace): Promise<LoggedRow[]> {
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
