import type { DatabaseSync } from 'node:sqlite'

export type TransactionCommand = 'begin' | 'commit' | 'rollback'

const COMMENTS = /--[^\n]*|\/\*.*?(?:\*\/|$)/gs
/** What SQLite skips before a statement. */
const FILLER = new RegExp(`^(?:[\\s;]+|${COMMENTS.source})*`, 's')
const ANY_KEYWORD = /\b(?:begin|commit|end|rollback)\b/i
const FIRST_KEYWORD = new RegExp(`^${ANY_KEYWORD.source}`, 'i')

/**
 * Turns the transactions that a callback or its ORM begins into savepoints of the store's transaction. So they can be
 * nested and rolled back, and what they commit is saved only with the checkpoint.
 */
export class OwnTransactions {
  #depth = 0

  constructor(private readonly database: DatabaseSync) {}

  get isAnyOpen(): boolean {
    return this.#depth > 0
  }

  reset(): void {
    this.#depth = 0
  }

  /** What the first statement of the SQL does, if it begins or ends a transaction. */
  commandOf(sql: string): TransactionCommand | undefined {
    const keyword = FIRST_KEYWORD.exec(sql.replace(FILLER, ''))?.[0].toLowerCase()
    if (keyword === undefined) return undefined
    // This also has SQLite check the syntax.
    const words = this.#firstStatement(sql).replaceAll(COMMENTS, ' ')
    if (keyword === 'rollback') return /\bto\b/i.test(words) ? undefined : 'rollback'
    return keyword === 'begin' ? 'begin' : 'commit'
  }

  /** Splits a script, so that each statement which begins or ends a transaction stands alone. */
  *split(script: string): Generator<string> {
    if (!ANY_KEYWORD.test(script)) return yield script
    for (let rest = script.replace(FILLER, ''); rest !== '';) {
      const statement = this.#firstStatement(rest)
      yield statement
      rest = rest.slice(statement.length).replace(FILLER, '')
    }
  }

  run(command: TransactionCommand): void {
    const innermost = `wow_own_transaction_${this.#depth}`
    if (command === 'begin') {
      this.database.exec(`SAVEPOINT wow_own_transaction_${this.#depth + 1}`)
      this.#depth++
    } else if (this.#depth > 0) {
      if (command === 'rollback') this.database.exec(`ROLLBACK TO ${innermost}`)
      this.database.exec(`RELEASE ${innermost}`)
      this.#depth--
    } else if (command === 'rollback') {
      // The callback gives up all its writes, so the checkpoint must not move either.
      this.database.exec('ROLLBACK')
    } else {
      throw new Error(
        'The callback of a transaction must not COMMIT without a BEGIN of its own: the store commits, together with the checkpoint',
      )
    }
  }

  /** SQLite's own parser finds the end, since text and triggers may hold semicolons. */
  #firstStatement(sql: string): string {
    return this.database.prepare(sql).sourceSQL
  }
}
