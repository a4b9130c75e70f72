import type {
  Append,
  AppendOutcome,
  EventLog,
  FindRequest,
  HistoryPage,
  LoadRequest,
  LogRow,
  PageLimits,
  PartitionRequest,
  PartitionRow,
  Snapshot,
  SnapshotRequest,
  Stream,
} from '@wow/kernel'
import type { SharedFile } from '../file/shared-file.ts'
import { TableSet } from '../file/table-set.ts'
import { logFormat } from './log-format.ts'
import { LogReader } from './log-reader.ts'
import { LogWriter } from './log-writer.ts'
import { SnapshotQueries } from './snapshot-queries.ts'
import { StreamKeys } from './stream-keys.ts'

export class SqliteEventLog implements EventLog {
  // The file has one writer at a time, so a second batch in flight would only make both smaller.
  readonly batching = Object.freeze({ inFlight: 1, maxRows: 512 })
  readonly #tables: TableSet<{ reader: LogReader; writer: LogWriter; snapshots: SnapshotQueries }>

  constructor(file: SharedFile) {
    this.#tables = new TableSet(file, {
      format: logFormat,
      priority: 'normal',
      prepare(connection) {
        const keys = new StreamKeys(connection)
        return {
          reader: new LogReader(connection, keys),
          writer: new LogWriter(connection, keys),
          snapshots: new SnapshotQueries(connection, keys),
        }
      },
    })
  }

  open(): Promise<void> {
    return this.#tables.open()
  }

  append(batch: readonly Append[]): Promise<AppendOutcome[]> {
    return this.#tables.write(({ writer }) => writer.append(batch))
  }

  load(requests: readonly LoadRequest[], limits: PageLimits): Promise<HistoryPage[]> {
    return this.#tables.read(({ reader }) => reader.load(requests, limits))
  }

  find(requests: readonly FindRequest[]): Promise<(LogRow | undefined)[]> {
    return this.#tables.read(({ reader }) => reader.find(requests))
  }

  readPartition(request: PartitionRequest): Promise<PartitionRow[]> {
    return this.#tables.read(({ reader }) => reader.readPartition(request))
  }

  loadSnapshots(requests: readonly SnapshotRequest[]): Promise<(Snapshot | undefined)[]> {
    return this.#tables.read(({ snapshots }) => requests.map((request) => snapshots.load(request)))
  }

  saveSnapshot(stream: Stream, snapshot: Snapshot): Promise<void> {
    return this.#tables.write(({ snapshots }) => snapshots.save(stream, snapshot))
  }

  close(): Promise<void> {
    return this.#tables.close()
  }
}
