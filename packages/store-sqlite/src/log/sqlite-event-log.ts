import type {
  Append,
  AppendOutcome,
  CheckpointStore,
  EventLog,
  FindRequest,
  HistoryPage,
  LoadRequest,
  LogScanner,
  Page,
  PageLimits,
  PartitionRequest,
  PartitionRow,
  Snapshot,
  SnapshotRequest,
  StoredRow,
  Stream,
  Tombstone,
} from '@wow/kernel'
import {
  prepareCheckpointQueries,
  SqliteCheckpointStore,
  type CheckpointQueries,
} from '../checkpoints/sqlite-checkpoint-store.ts'
import type { SharedFile } from '../file/shared-file.ts'
import { TableSet } from '../file/table-set.ts'
import { LogEraser, type Positions } from './log-eraser.ts'
import { logFormat } from './log-format.ts'
import { LogReader } from './log-reader.ts'
import { LogWriter } from './log-writer.ts'
import { PartitionReader, type Scope } from './partition-reader.ts'
import { SnapshotQueries } from './snapshot-queries.ts'
import { SqliteLogScanner } from './sqlite-log-scanner.ts'
import { StreamKeys } from './stream-keys.ts'
import { Tombstones } from './tombstones.ts'

interface LogQueries extends CheckpointQueries {
  readonly reader: LogReader
  readonly partitions: PartitionReader
  readonly writer: LogWriter
  readonly eraser: LogEraser
  readonly snapshots: SnapshotQueries
}

export class SqliteEventLog implements EventLog {
  // The file has one writer at a time, so a second batch in flight would only make both smaller.
  readonly batching = Object.freeze({ inFlight: 1, maxRows: 512 })
  readonly checkpoints: CheckpointStore
  readonly scanner: LogScanner
  readonly #tables: TableSet<LogQueries>

  constructor(file: SharedFile) {
    this.#tables = new TableSet(file, {
      format: logFormat,
      priority: 'normal',
      prepare(connection) {
        const keys = new StreamKeys(connection)
        const tombstones = new Tombstones(connection, keys)
        const writer = new LogWriter(connection, keys)
        return {
          reader: new LogReader(connection, keys),
          partitions: new PartitionReader(connection),
          writer,
          eraser: new LogEraser(connection, keys, writer),
          snapshots: new SnapshotQueries(connection, keys, tombstones),
          ...prepareCheckpointQueries(connection, tombstones),
        }
      },
    })
    this.scanner = new SqliteLogScanner(file.settings)
    this.checkpoints = new SqliteCheckpointStore(this.#tables)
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

  find(requests: readonly FindRequest[]): Promise<(StoredRow | undefined)[]> {
    return this.#tables.read(({ reader }) => reader.find(requests))
  }

  readHistory(request: LoadRequest, limits: PageLimits): Promise<Page<StoredRow>> {
    return this.#tables.read(({ reader }) => reader.readHistory(request, limits))
  }

  readPartitions(
    scope: Scope,
    requests: readonly PartitionRequest[],
    limits: PageLimits,
  ): Promise<Page<PartitionRow>[]> {
    return this.#tables.read(({ partitions }) => partitions.read(scope, requests, limits))
  }

  loadSnapshots(requests: readonly SnapshotRequest[]): Promise<(Snapshot | undefined)[]> {
    return this.#tables.read(({ snapshots }) => requests.map((request) => snapshots.load(request)))
  }

  saveSnapshot(stream: Stream, snapshot: Snapshot): Promise<void> {
    return this.#tables.write(({ snapshots }) => snapshots.save(stream, snapshot))
  }

  listIds(...request: Parameters<EventLog['listIds']>): Promise<string[]> {
    return this.#tables.read(({ reader }) => reader.listIds(...request))
  }

  erase(stream: Stream, tombstone: Tombstone, maxRows: number): Promise<StoredRow> {
    return this.#tables.write(({ eraser }) => eraser.erase(stream, tombstone, maxRows))
  }

  blank(stream: Stream, positions: Positions, tombstoneToken: number): Promise<boolean> {
    return this.#tables.write(({ eraser }) => eraser.blank(stream, positions, tombstoneToken))
  }

  close(): Promise<void> {
    return this.#tables.close()
  }
}
