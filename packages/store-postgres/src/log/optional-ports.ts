import type { ErasureStore, HistoryReader, PartitionFeed, Snapshot, SnapshotStore, Tombstone } from '@wow/kernel'
import type { RoutineCaller } from '../routine-caller.ts'
import { bigintArray, integerArray } from '../sql/arrays.ts'
import { partitionRowOf, storedRowOf, toPages } from './page-rows.ts'
import { TOMBSTONE_COLUMNS } from './row-columns.ts'
import { streamArguments, streamsArguments } from './stream-arguments.ts'

export function snapshotStore(routines: RoutineCaller): SnapshotStore {
  return {
    async load(streams) {
      if (streams.length === 0) return []
      const snapshots = await routines.readJson<Snapshot | null>('wow_log_load_snapshots', streamsArguments(streams))
      return snapshots.map((snapshot) => snapshot ?? undefined)
    },
    async save(stream, { tag, position, version, state }) {
      await routines.write('wow_log_save_snapshot', [...streamArguments(stream), tag, position, version, state])
    },
  }
}

export function erasureStore(routines: RoutineCaller): ErasureStore {
  return {
    erase(stream, tombstone, maxRows) {
      const row = TOMBSTONE_COLUMNS.map(({ field }) => tombstone[field as keyof Tombstone])
      return routines.write('wow_log_erase_aggregate', [...streamArguments(stream), stream.partition, maxRows, ...row])
    },
    blank: (stream, { first, last }, tombstoneToken) =>
      routines.write('wow_log_blank_rows', [...streamArguments(stream), first, last, tombstoneToken]),
  }
}

export function historyReader(routines: RoutineCaller): HistoryReader {
  return {
    async read({ stream, afterPosition }, { maxRows, maxBytes }) {
      const values = [...streamArguments(stream), afterPosition, maxRows, maxBytes]
      return toPages(await routines.read('wow_log_history_page', values), 1, storedRowOf)[0]!
    },
    async listIds(kind, { afterId, maxRows }) {
      const found = await routines.read('wow_log_list_ids', [...streamArguments({ ...kind, id: afterId }), maxRows])
      return found.map(([id]) => id!)
    },
  }
}

export function partitionFeed(routines: RoutineCaller): PartitionFeed {
  return {
    async read({ service, context }, requests, { maxRows, maxBytes }) {
      if (requests.length === 0) return []
      const partitions = integerArray(requests.map(({ partition }) => partition))
      const offsets = bigintArray(requests.map(({ afterOffset }) => afterOffset))
      const found = await routines.read('wow_log_partition_pages', [
        service,
        context,
        partitions,
        offsets,
        maxRows,
        maxBytes,
      ])
      return toPages(found, requests.length, partitionRowOf)
    },
  }
}
