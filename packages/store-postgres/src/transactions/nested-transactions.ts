// An ORM begins and ends its transactions with statements of its own. Inside the store's transaction, these become a
// savepoint. Only a text that is one such statement is replaced: the server refuses any other attempt to commit.

const MODES = String.raw`(?:[\s,]+(?:isolation|level|serializable|repeatable|read|(?:un)?committed|write|only|not|deferrable))*`
const NOISE_WORD = String.raw`(?:\s+(?:work|transaction))?`

function wholeStatement(pattern: string): RegExp {
  return new RegExp(String.raw`^\s*(?:${pattern})\s*(?:;\s*)?$`, 'i')
}

const BEGIN = wholeStatement(String.raw`(?:begin${NOISE_WORD}|start\s+transaction)${MODES}`)
const SET_MODES = wholeStatement(String.raw`set\s+transaction${MODES}`)
const COMMIT = wholeStatement(`(?:commit|end)${NOISE_WORD}`)
const ROLLBACK = wholeStatement(`(?:rollback|abort)${NOISE_WORD}`)

/** One name serves every depth, since it means the newest savepoint that has it. */
const SAVEPOINT = 'SAVEPOINT wow_nested'

/** Sends the queries of one callback. */
export class NestedTransactions {
  #depth = 0

  constructor(private readonly send: (...values: unknown[]) => unknown) {}

  /** Takes the arguments of `pg`'s `query`. */
  query(query: unknown, ...rest: unknown[]): unknown {
    const config = (typeof query === 'string' ? { text: query } : query) as {
      text?: unknown
      callback?: unknown
    } | null
    const text = config?.text
    if (typeof text !== 'string') return this.send(query, ...rest)
    const sendInstead = (sql: string): unknown => this.send({ text: sql, callback: config?.callback }, ...rest)
    if (BEGIN.test(text)) return this.#changeDepth(1, sendInstead(SAVEPOINT))
    if (this.#depth > 0) {
      if (COMMIT.test(text)) return this.#changeDepth(-1, sendInstead(`RELEASE ${SAVEPOINT}`))
      if (ROLLBACK.test(text))
        return this.#changeDepth(-1, sendInstead(`ROLLBACK TO ${SAVEPOINT}; RELEASE ${SAVEPOINT}`))
      // A savepoint can have no isolation level of its own.
      if (SET_MODES.test(text)) return sendInstead('SELECT WHERE false')
    }
    return this.send(query, ...rest)
  }

  /** A statement that fails changes nothing. So after a failed COMMIT, the ORM's ROLLBACK still finds its savepoint. */
  #changeDepth(change: 1 | -1, result: unknown): unknown {
    this.#depth += change
    if (result instanceof Promise) result.catch(() => (this.#depth -= change))
    return result
  }
}
