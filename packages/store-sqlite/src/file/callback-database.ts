import { performance } from 'node:perf_hooks'
import type { DatabaseSync } from 'node:sqlite'
import { perGeneration } from './per-generation.ts'

const COMMIT = /^\s*(commit|end)\b/i

/**
 * The store's connection as a transaction's callback sees it. It and its statements work only during a callback, while
 * the transaction is open. Otherwise code that runs after an `await` or a rollback would commit writes on its own.
 * Every callback gets the same object, so a statement that was prepared in one callback also works in later ones.
 * After the connection has reopened, such statements and the user's SQL functions are set up again.
 */
export class CallbackDatabase {
  readonly #proxy: DatabaseSync
  readonly #iterators: Iterator<unknown>[] = []
  #callback: { readonly endsAt: number; readonly timeoutMs: number } | undefined

  constructor(
    private readonly database: DatabaseSync,
    private readonly generation: () => number,
  ) {
    this.#proxy = this.#guard(() => database)
  }

  /** Throws unless the work ends in time, and with a transaction still open. */
  run(timeoutMs: number, work: (database: DatabaseSync) => void): void {
    this.#callback = { endsAt: performance.now() + timeoutMs, timeoutMs }
    try {
      work(this.#proxy)
      this.#checkUsable()
    } finally {
      this.#callback = undefined
      // An unfinished query would hold the connection to an old snapshot, on which it could never write again.
      for (const iterator of this.#iterators.splice(0)) iterator.return?.()
    }
  }

  #guard<Target extends object>(create: () => Target): Target {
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
          if (target === this.database) refuseEnding(name, args[0])
          if (name === 'prepare' || name === 'createTagStore') return this.#guard(() => member.apply(current(), args))
          const result = member.apply(target, args)
          if (name === 'iterate') this.#iterators.push(result)
          if (isSetup(name)) setup.set(setupKey(name, args), (next) => member.apply(next, args))
          return result
        }
      },
    })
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

function refuseEnding(method: string | symbol, sql: unknown): void {
  if (method === 'close' || method === Symbol.dispose) {
    throw new Error("The callback of a transaction must not close the store's database")
  }
  // This only gives a clearer message: SQLite itself refuses a commit that this misses.
  if ((method === 'exec' || method === 'prepare') && COMMIT.test(String(sql))) {
    throw new Error('The callback of a transaction must not COMMIT: the store commits, together with the checkpoint')
  }
}
