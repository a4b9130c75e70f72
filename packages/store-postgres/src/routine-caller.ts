import { storeError } from './connection/failures.ts'
import type { QueryRunner, Row, Statement } from './connection/query-runner.ts'
import type { ConnectionSource } from './connection/source.ts'
import { prepareTables } from './prepare-tables.ts'
import type { Settings } from './settings.ts'
import type { Format } from './sql/format.ts'
import { identifier } from './sql/quoting.ts'
import { lockTimeoutWithin } from './sql/routines.ts'

export interface CallerOptions {
  readonly format: Format
  readonly settings: Settings
  readonly timeoutMs: number
  readonly writes: Exclude<Statement['effect'], 'read'>
  readonly connect: () => ConnectionSource
}

const READ_ONLY = 'the store has readOnly: true, so it can neither run a node nor resume or rebuild a subscription'
const POOL_ENDED = 'the pool has been ended. Await stop() of the node or client before pool.end()'

/** Calls the routines of the leases or of the log. It stays open until every `open` has had its `close`. */
export class RoutineCaller {
  /** Of each call that starts from now on. */
  timeoutMs: number
  readonly #schema: string
  readonly #running = new Set<Promise<unknown>>()
  #source: ConnectionSource | undefined
  #users = 0

  constructor(private readonly options: CallerOptions) {
    this.#schema = identifier(options.settings.schema)
    this.timeoutMs = options.timeoutMs
  }

  async open(format = this.options.format): Promise<void> {
    const { connect, settings } = this.options
    const source = connect()
    try {
      await prepareTables(source.runner, format, settings)
      this.#source ??= source
      this.#users++
    } finally {
      if (this.#source !== source) source.end()
    }
  }

  async close(): Promise<void> {
    const source = this.#source
    if (source === undefined || --this.#users > 0) return
    this.#source = undefined
    await Promise.allSettled(this.#running)
    source.end()
  }

  read(name: string, values: readonly unknown[]): Promise<Row[]> {
    return this.#run('read', `SELECT * FROM ${this.#schema}.${name}(${placeholders(values)})`, values)
  }

  /** For a function whose rows are each one JSON text. */
  async readJson<Item>(name: string, values: readonly unknown[]): Promise<Item[]> {
    return (await this.read(name, values)).map(([json]) => JSON.parse(json!) as Item)
  }

  /** For a procedure that changes no table, and so is allowed with `readOnly`. */
  readByProcedure<Result>(name: string, values: readonly unknown[]): Promise<Result> {
    return this.#callProcedure('read', name, values)
  }

  write<Result = null>(name: string, values: readonly unknown[]): Promise<Result> {
    return this.#callProcedure(this.options.writes, name, values)
  }

  whileWritable<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    if (this.options.settings.readOnly) return Promise.reject(storeError(READ_ONLY, { unchanged: true }))
    return this.#whileOpen(work)
  }

  /** Refuses the work unless the store is open, and makes `close` wait for it. */
  async #whileOpen<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    const { format } = this.options
    if (this.#source === undefined) throw storeError(`the ${format.name} store is not open`, { unchanged: true })
    if (this.#source.pool.ending) throw storeError(POOL_ENDED, { unchanged: true })
    const running = work(this.#source.runner)
    this.#running.add(running)
    try {
      return await running
    } finally {
      this.#running.delete(running)
    }
  }

  async #callProcedure<Result>(effect: Statement['effect'], name: string, values: readonly unknown[]): Promise<Result> {
    const [row] = await this.#run(effect, `CALL ${this.#schema}.${name}(${placeholders(values)}, NULL)`, values)
    return JSON.parse(row![0] ?? 'null') as Result
  }

  #run(effect: Statement['effect'], text: string, values: readonly unknown[]): Promise<Row[]> {
    const statement = { effect, text, values: [lockTimeoutWithin(this.timeoutMs), ...values] }
    const work = (runner: QueryRunner): Promise<Row[]> => runner.run(statement, this.timeoutMs)
    return effect === 'read' ? this.#whileOpen(work) : this.whileWritable(work)
  }
}

const placeholderLists: string[] = []

/** One more than there are values, for the lock timeout that precedes them. */
function placeholders(values: readonly unknown[]): string {
  return (placeholderLists[values.length] ??= ['$1', ...values.map((_, index) => `$${index + 2}`)].join())
}
