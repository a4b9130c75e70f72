// What the cluster has to show for a load: its stored log, and what it now says that each account holds.
import type { EventLog, PartitionRow } from '@wow/kernel'
import { account } from 'bank'
import type { Exchange } from '../load/load.ts'
import type { BankProcess } from '../processes/bank-process.ts'
import type { Balance } from '../processes/messages.ts'
import { PARTITIONS, SERVICE, storeAt, type StoreLocation } from '../store.ts'
import type { Evidence } from './checker.ts'

const PAGE_ROWS = 1000
const READS_AT_ONCE = 3000

export async function gatherEvidence(
  exchanges: readonly Exchange[],
  { processes, location }: { processes: readonly BankProcess[]; location: StoreLocation },
): Promise<Evidence> {
  const reads = await readBalances([...new Set(exchanges.map(({ command }) => command.id))], processes)
  const { store, end } = storeAt(location)
  return { exchanges, reads, partitions: await readLog(store.log).finally(end) }
}

/** The rows of each partition. */
async function readLog(log: EventLog): Promise<PartitionRow[][]> {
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
async function readBalances(
  ids: readonly string[],
  processes: readonly BankProcess[],
): Promise<Map<string, Balance | undefined>> {
  const balances = new Map<string, Balance | undefined>()
  const read = async (id: string, turn: number): Promise<unknown> =>
    balances.set(id, await processes[turn % processes.length]?.call('read', id))
  for (let from = 0; from < ids.length; from += READS_AT_ONCE) {
    await Promise.all(ids.slice(from, from + READS_AT_ONCE).map(read))
  }
  return balances
}
