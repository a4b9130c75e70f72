import type { Connection } from './connection.ts'
import { unchangedError } from './file-errors.ts'
import { migrate, type Format } from './format.ts'
import { perGeneration } from './per-generation.ts'
import type { SharedFile } from './shared-file.ts'
import type { Priority } from './write-queue.ts'

export interface TableSetDefinition<Queries> {
  readonly format: Format
  readonly priority: Priority
  readonly prepare: (connection: Connection) => Queries
}

/** The leases' or the log's tables in a file, open for as long as one `open` has had no `close`. */
export class TableSet<Queries> {
  #opened: { readonly connection: Connection; readonly queries: () => Queries } | undefined
  #users = 0

  constructor(
    private readonly file: SharedFile,
    private readonly definition: TableSetDefinition<Queries>,
  ) {}

  async open(): Promise<void> {
    const connection = this.file.retain()
    try {
      await migrate(connection, this.definition.format)
      const queries = await connection.read(() =>
        perGeneration(
          () => connection.generation,
          () => this.definition.prepare(connection),
        ),
      )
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

  read<T>(work: (queries: Queries) => T): Promise<T> {
    const opened = this.#opened
    return opened?.connection.read(() => work(opened.queries())) ?? this.#refuse()
  }

  write<T>(work: (queries: Queries) => T): Promise<T> {
    const opened = this.#opened
    return opened?.connection.write(this.definition.priority, () => work(opened.queries())) ?? this.#refuse()
  }

  #refuse(): Promise<never> {
    const problem = `the ${this.definition.format.name} store is not open`
    return Promise.reject(unchangedError(this.file.settings.path, problem))
  }
}
