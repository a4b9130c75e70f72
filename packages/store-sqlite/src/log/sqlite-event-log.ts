import type {
  Append,
  AppendOutcome,
  CheckpointStore,
  CompleteEventLog,
  ErasureStore,
  FindRequest,
  HistoryPage,
  HistoryReader,
  LoadRequest,
  LogScanner,
  PageLimits,
  PartitionFeed,
  SnapshotStore,
  StoredRow,
} from '@wow/kernel'
import {
  prepareCheckpointQueries,
  SqliteCheckpointStore,
  type CheckpointQueries,
} from '../checkpoints/sqlite-checkpoint-store.ts'
import type { SharedFile } from '../file/shared-file.ts'
import { TableSet } from '../file/table-set.ts'
import { LogEraser } from './log-eraser.ts'
import { logFormat } from './log-format.ts'
import { LogReader } from './log-reader.ts'
import { LogWriter } from './log-writer.ts'
import { PartitionReader } from './partition-reader.ts'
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

export class SqliteEventLog implements CompleteEventLog {
  // The file has one writer at a time, so a second batch in flight would only make both smaller.
  readonly batching = Object.freeze({ inFlight: 1, maxRows: 512 })
  readonly checkpoints: CheckpointStore
  readonly scanner: LogScanner
  readonly snapshots: SnapshotStore = {
    load: (streams) => this.#tables.read(({ snapshots }) => streams.map((stream) => snapshots.load(stream))),
    save: (...request) => this.#tables.write(({ snapshots }) => snapshots.save(...request)),
  }
  readonly erasure: ErasureStore = {
    erase: (...request) => this.#tables.write(({ eraser }) => eraser.erase(...request)),
    blank: (...request) => this.#tables.write(({ eraser }) => eraser.blank(...request)),
  }
  readonly history: HistoryReader = {
    read: (...request) => this.#tables.read(({ reader }) => reader.readHistory(...request)),
    listIds: (...request) => this.#tables.read(({ reader }) => reader.listIds(...request)),
  }
  readonly feed: PartitionFeed = {
    read: (...request) => this.#tables.read(({ partitions }) => partitions.read(...request)),
  }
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

  close(): Promise<void> {
    return this.#tables.close()
  }
}
