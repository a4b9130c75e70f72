// What the cluster has to show for a load: its stored log, and what it now says that each account holds.
import type { EventLog, PartitionRow } from '@wow/kernel'
import { account } from 'bank'
import type { BankProcess } from '../processes/bank-process.ts'
import type { Balance } from '../processes/messages.ts'
import { PARTITIONS, SERVICE } from '../store.ts'

const PAGE_ROWS = 1000

/** The rows of each partition. */
export async function readLog(log: EventLog): Promise<PartitionRow[][]> {
  await log.open()
  try {
    const partitions = []
    for (let partition = 0; partition < PARTITIONS; partition++) partitions.push(await readRows(log, partition))
    return partitions
  } finally {
    await log.close()
  }
}

async function readRows(log: EventLog, partition: number): Promise<PartitionRow[]> {
  const request = { service: SERVICE, context: account.context, partition, maxRows: PAGE_ROWS }
  const rows: PartitionRow[] = []
  for (;;) {
    const page = await log.readPartition({ ...request, afterOffset: rows.at(-1)?.offset ?? 0 })
    if (page.length === 0) return rows
    rows.push(...page)
  }
}

/** Reads the accounts through the processes in turn. */
export async function readBalances(
  ids: readonly string[],
  processes: readonly BankProcess[],
): Promise<Map<string, Balance | undefined>> {
  const balances = await Promise.all(ids.map((id, turn) => processes[turn % processes.length]?.call('read', id)))
  return new Map(ids.map((id, index) => [id, balances[index]]))
}
