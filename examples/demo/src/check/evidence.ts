// What the cluster has to show for a load: its answers, its stored log, and what it now says that each account holds.
import { checkHistory, readLog } from '@wow/testkit'
import type { History, ReadRecord, SendRecord, Violation } from '@wow/testkit'
import { account } from 'bank'
import type { Exchange } from '../load/load.ts'
import type { BankProcess } from '../processes/bank-process.ts'
import { databaseAt, PARTITIONS, SERVICE, type StoreLocation } from '../store.ts'

const READS_AT_ONCE = 3000
const { context, name: aggregate } = account

export async function gatherEvidence(
  exchanges: readonly Exchange[],
  { processes, location }: { processes: readonly BankProcess[]; location: StoreLocation },
): Promise<History> {
  const sends = sendsOf(exchanges)
  const reads = await readBalances([...new Set(sends.map(({ id }) => id))], processes)
  const { database, end } = await databaseAt(location)
  const rows = await readLog(database.store.log, {
    service: SERVICE,
    contexts: [context],
    partitions: PARTITIONS,
  }).finally(end)
  return { subjects: [{ aggregate: account }], sends, reads, rows }
}

/**
 * Beyond what holds for any history, each of its commands must be logged, and each account must have been read. The
 * commands `byReactions` may be in the log too, although no caller has seen their answers.
 */
export async function findMismatches(history: History, byReactions: readonly SendRecord[] = []): Promise<Violation[]> {
  const found = await checkHistory({ ...history, sends: [...history.sends, ...byReactions] })
  const unread = new Set(history.sends.map(({ id }) => id))
  for (const { id } of history.reads) unread.delete(id)
  for (const id of unread) found.push({ kind: 'wrong-read', message: `${id} could not be read` })
  for (const { requestId, result } of history.sends) {
    if (result !== undefined && 'version' in result) continue
    found.push({ kind: 'lost', message: `${requestId} has no logged answer, but ${JSON.stringify(result)}` })
  }
  return found
}

/** One that was timed in another process has ended by now, which is enough to show a later read to be stale. */
export function sendsOf(exchanges: readonly Exchange[]): SendRecord[] {
  const now = performance.now()
  return exchanges.map(({ command: { id, type, requestId, ...body }, result, startedAt, endedAt = now }) => ({
    context,
    aggregate,
    id,
    type,
    body,
    requestId,
    retried: true,
    result,
    startedAt,
    endedAt,
  }))
}

/** Reads the accounts through the processes in turn. */
async function readBalances(ids: readonly string[], processes: readonly BankProcess[]): Promise<ReadRecord[]> {
  const reads: ReadRecord[] = []
  async function read(id: string, turn: number): Promise<void> {
    const startedAt = performance.now()
    const answer = await processes[turn % processes.length]?.call('read', id)
    if (answer === undefined) return
    const { version, ...state } = answer
    reads.push({ context, aggregate, id, state, version, startedAt, endedAt: performance.now() })
  }
  for (let from = 0; from < ids.length; from += READS_AT_ONCE) {
    await Promise.all(ids.slice(from, from + READS_AT_ONCE).map(read))
  }
  return reads
}
