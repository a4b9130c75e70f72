// A run is too short to reach a snapshot, unless an aggregate starts with most of the rows that one takes.
import { partitionOf } from '@wow/cluster-core'
import type { LogRow } from '@wow/kernel'
import type { TestCluster } from '../cluster/test-cluster.ts'
import type { SendRecord } from '../history/history.ts'
import { targetOf } from './any-ref.ts'
import { purse } from './purse.ts'

export const FIRST_SNAPSHOT_POSITION = 512

/** Logs commands that counted the coins of an empty purse. Returns the sends that account for them. */
export async function writeLongHistory(cluster: TestCluster, id: string, length: number): Promise<SendRecord[]> {
  const target = targetOf(purse, id)
  const stream = { ...target, service: cluster.service, partition: partitionOf(target, cluster.partitions) }
  const rows = Array.from({ length }, (_, index) => countRow(index + 1))
  await cluster.store.log.append([{ stream, previousToken: 0, rows }])
  return rows.map(({ type, revision, requestId }) => ({ ...target, type, revision, requestId }))
}

function countRow(position: number): LogRow {
  return {
    position,
    token: position,
    version: 0,
    kind: 'command',
    revision: purse.revision,
    type: 'count',
    requestId: `earlier-${position}`,
    time: 0,
    writer: 'earlier',
    cause: null,
    fingerprint: '',
    meta: null,
    trace: null,
    answer: '{"status":"committed","value":0}',
    events: null,
    timers: null,
  }
}
