import { performance } from 'node:perf_hooks'
import type { DatabaseSync } from 'node:sqlite'

const COMMIT = /^\s*(commit|end)\b/i

/**
 * The store's connection as users' code gets it. It and its statements work only while it is lent and the transaction is
 * open. Otherwise a promise's continuation, or whatever follows a rollback, would commit writes on its own.
 * Every loan is of the same object, so a statement that was prepared in one serves the later ones too.
 */
export class DatabaseLoan {
  readonly #lent: DatabaseSync
  readonly #iterators: Iterator<unknown>[] = []
  #term: { readonly endsAt: number; readonly timeoutMs: number } | undefined

  constructor(private readonly database: DatabaseSync) {
    this.#lent = this.#guard(database)
  }

  /** Throws unless the work ends in time, and with a transaction still open. */
  lend(timeoutMs: number, work: (database: DatabaseSync) => void): void {
    this.#term = { endsAt: performance.now() + timeoutMs, timeoutMs }
    try {
      work(this.#lent)
      this.#checkTerm()
    } finally {
      this.#term = undefined
      // An unfinished query would hold the connection to an old snapshot, on which it could never write again.
      for (const iterator of this.#iterators.splice(0)) iterator.return?.()
    }
  }

  #guard<Target extends object>(target: Target): Target {
    return new Proxy(target, {
      get: (_, name) => {
        const member: unknown = Reflect.get(target, name)
        if (typeof member !== 'function' || name === 'constructor') return member
        return (...args: unknown[]) => {
          this.#checkTerm()
          if (target === this.database) refuseEnding(name, args[0])
          const result = member.apply(target, args)
          if (name === 'iterate') this.#iterators.push(result)
          return name === 'prepare' || name === 'createTagStore' ? this.#guard(result) : result
        }
      },
    })
  }

  #checkTerm(): void {
    if (this.#term === undefined) {
      throw new Error("The database of a transaction can be used only until the transaction's callback returns")
    }
    if (!this.database.isTransaction) throw rolledBackError()
    if (performance.now() > this.#term.endsAt) {
      throw new Error(`The callback of a transaction was still running after ${this.#term.timeoutMs} ms`)
    }
  }
}

export function rolledBackError(): Error {
  return new Error('The transaction was rolled back inside its callback, by a ROLLBACK or by an error that was caught')
}

function refuseEnding(method: string | symbol, sql: unknown): void {
  if (method === 'close' || method === Symbol.dispose) {
    throw new Error("The callback of a transaction must not close the store's database")
  }
  // Only for the sake of the message: SQLite itself refuses a commit that this misses.
  if ((method === 'exec' || method === 'prepare') && COMMIT.test(String(sql))) {
    throw new Error('The callback of a transaction must not COMMIT: the store commits, together with the checkpoint')
  }
}
