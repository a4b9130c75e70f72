import { performance } from 'node:perf_hooks'
import type { DatabaseSync } from 'node:sqlite'
import { OwnTransactions, type TransactionCommand } from './own-transactions.ts'
import { perGeneration } from './per-generation.ts'

/** Stands in for a prepared BEGIN, COMMIT or ROLLBACK, which gives no rows either. */
const NO_ROWS = 'SELECT 1 WHERE false'
const RUNS_STATEMENT = new Set<string | symbol>(['run', 'get', 'all', 'iterate'])

/**
 * The store's connection as a transaction's callback sees it. It and its statements work only during a callback, while
 * the transaction is open. Otherwise code that runs after an `await` or a rollback would commit writes on its own.
 * Every callback gets the same object, so a statement that was prepared in one callback also works in later ones.
 * After the connection has reopened, such statements and the user's SQL functions are set up again.
 */
export class CallbackDatabase {
  readonly #proxy: DatabaseSync
  readonly #ownTransactions: OwnTransactions
  readonly #iterators: Iterator<unknown>[] = []
  #callback: { readonly endsAt: number; readonly timeoutMs: number } | undefined

  constructor(
    private readonly database: DatabaseSync,
    private readonly generation: () => number,
  ) {
    this.#ownTransactions = new OwnTransactions(database)
    this.#proxy = this.#guard(() => database)
  }

  /** Throws unless the work ends in time, and with a transaction still open. */
  run(timeoutMs: number, work: (database: DatabaseSync) => void): void {
    this.#callback = { endsAt: performance.now() + timeoutMs, timeoutMs }
    try {
      work(this.#proxy)
      this.#checkUsable()
      if (this.#ownTransactions.isAnyOpen) {
        throw new Error('The callback of a transaction ran BEGIN, and returned without COMMIT or ROLLBACK')
      }
    } finally {
      this.#ownTransactions.reset()
      this.#callback = undefined
      // An unfinished query would hold the connection to an old snapshot, on which it could never write again.
      for (const iterator of this.#iterators.splice(0)) iterator.return?.()
    }
  }

  /** With a command, the target is a statement, and each run of it carries out that command. */
  #guard<Target extends object>(create: () => Target, command?: TransactionCommand): Target {
    // By method and function name, so that a callback which repeats its setup adds nothing.
    const setup = new Map<string, (target: Target) => void>()
    const current = perGeneration(this.generation, () => {
      const created = create()
      for (const repeat of setup.values()) repeat(created)
      return created
    })
    let target = current()
    return new Proxy(target, {
      get: (_, name) => {
        // Outside a callback the connection may be closed, so nothing can be prepared.
        if (this.#callback !== undefined) target = current()
        const member: unknown = Reflect.get(target, name)
        if (typeof member !== 'function' || name === 'constructor') return member
        return (...args: unknown[]) => {
          this.#checkUsable()
          target = current()
          if (target === this.database) {
            refuseClosing(name)
            const [sql] = args
            if (name === 'exec' && typeof sql === 'string') return this.#exec(sql)
            const prepared = name === 'prepare' && typeof sql === 'string' && this.#ownTransactions.commandOf(sql)
            if (prepared) return this.#guard(() => this.database.prepare(NO_ROWS), prepared)
          }
          if (command && RUNS_STATEMENT.has(name)) this.#ownTransactions.run(command)
          if (name === 'prepare' || name === 'createTagStore') return this.#guard(() => member.apply(current(), args))
          const result = member.apply(target, args)
          if (name === 'iterate') this.#iterators.push(result)
          if (isSetup(name)) setup.set(setupKey(name, args), (next) => member.apply(next, args))
          return result
        }
      },
    })
  }

  #exec(script: string): void {
    for (const sql of this.#ownTransactions.split(script)) {
      this.#checkUsable()
      const command = this.#ownTransactions.commandOf(sql)
      if (command) this.#ownTransactions.run(command)
      else this.database.exec(sql)
    }
  }

  #checkUsable(): void {
    if (this.#callback === undefined) {
      throw new Error("The database of a transaction can be used only until the transaction's callback returns")
    }
    if (!this.database.isTransaction) throw rolledBackError()
    if (performance.now() > this.#callback.endsAt) {
      throw new Error(`The callback of a transaction was still running after ${this.#callback.timeoutMs} ms`)
    }
  }
}

export function rolledBackError(): Error {
  return new Error('The transaction was rolled back inside its callback, by a ROLLBACK or by an error that was caught')
}

function isSetup(method: string | symbol): method is string {
  return typeof method === 'string' && (method === 'function' || method === 'aggregate' || method.startsWith('set'))
}

function setupKey(method: string, [name]: unknown[]): string {
  return typeof name === 'string' ? `${method} ${name}` : method
}

function refuseClosing(method: string | symbol): void {
  if (method === 'close' || method === Symbol.dispose) {
    throw new Error("The callback of a transaction must not close the store's database")
  }
}
