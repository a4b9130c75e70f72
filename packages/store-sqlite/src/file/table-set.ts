import type { Connection } from './connection.ts'
import { unchangedError } from './file-errors.ts'
import { migrate, type Format } from './format.ts'
import { perGeneration } from './per-generation.ts'
import type { SharedFile } from './shared-file.ts'
import type { Priority } from './write-queue.ts'

/** Runs work with a port's prepared queries, each call in one transaction. */
export interface Transactions<Queries> {
  read<T>(work: (queries: Queries) => T): Promise<T>
  write<T>(work: (queries: Queries) => T): Promise<T>
}

/** The leases' or the log's tables in a file. They stay open until every `open` has had its `close`. */
export class TableSet {
  readonly #preparers: ((connection: Connection) => unknown)[] = []
  #opened: { readonly connection: Connection; readonly queries: () => unknown[] } | undefined
  #users = 0

  constructor(
    private readonly file: SharedFile,
    private readonly format: Format,
    private readonly priority: Priority,
  ) {}

  /** Call this before `open`. The queries are prepared when the tables open, and again after the connection reopens. */
  withQueries<Queries>(prepare: (connection: Connection) => Queries): Transactions<Queries> {
    const index = this.#preparers.push(prepare) - 1
    return {
      read: (work) => {
        const opened = this.#opened
        return opened?.connection.read(() => work(opened.queries()[index] as Queries)) ?? this.#refuse()
      },
      write: (work) => {
        const opened = this.#opened
        return opened?.connection.write(this.priority, () => work(opened.queries()[index] as Queries)) ?? this.#refuse()
      },
    }
  }

  async open(): Promise<void> {
    const connection = this.file.retain()
    const prepareAll = () => this.#preparers.map((prepare) => prepare(connection))
    try {
      await migrate(connection, this.format)
      const queries = await connection.read(() => perGeneration(() => connection.generation, prepareAll))
      this.#opened ??= { connection, queries }
      this.#users++
    } catch (error) {
      await this.file.release()
      throw error
    }
  }

  async close(): Promise<void> {
    if (this.#users === 0) return
    if (--this.#users === 0) this.#opened = undefined
    await this.file.release()
  }

  #refuse(): Promise<never> {
    return Promise.reject(unchangedError(this.file.settings.path, `the ${this.format.name} store is not open`))
  }
}
