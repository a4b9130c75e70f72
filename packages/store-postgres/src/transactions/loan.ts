import type { FailedWrites, JoinedWrites } from '@wow/kernel'
import { sqlStateOf } from '../connection/failures.ts'
import { destroySocket, type PgClient } from '../connection/pg.ts'
import { ENDED_BY_CALLBACK } from './transaction-sql.ts'

export type LoanEnd =
  /** The connection is idle, and still in its transaction. */
  | { readonly connection: 'idle'; readonly failure: FailedWrites | undefined }
  /** The writes failed in a way that cost the connection. */
  | { readonly connection: 'cut'; readonly failure: FailedWrites }
  | { readonly connection: 'lost'; readonly cause: unknown }

type Methods = Record<'query' | 'escapeIdentifier' | 'escapeLiteral', (...values: unknown[]) => unknown>

export const IDLE_TOO_LONG = '25P03'
const UNWATCHABLE =
  "A transaction needs a pool of pg's own clients: on one of pg.native, the store could not tell that it had ended"

/** Lends a connection that is in a transaction to the user's callback, and takes it back whatever that does. */
export class Loan {
  /** Of the first query that failed, whether or not the callback heard of it. */
  firstQueryError: unknown
  readonly #end = Promise.withResolvers<LoanEnd>()
  #deadline: number
  #timer: NodeJS.Timeout | undefined
  #failure: FailedWrites | undefined
  #acceptsQueries = true
  #hasQueries = false

  /** `silenceMs` is how long past its time the server may take to end the callback's last statement. */
  constructor(
    private readonly client: PgClient,
    private readonly bounds: { readonly timeoutMs: number; readonly silenceMs: number },
  ) {
    this.#deadline = performance.now() + bounds.timeoutMs
  }

  async run(writes: JoinedWrites): Promise<LoanEnd> {
    const client: PgClient & { pipeline?: boolean } = this.client
    const { connection } = client
    if (connection === undefined) return { connection: 'idle', failure: { error: new Error(UNWATCHABLE) } }
    // A pipelined query would be on the wire before the store learns that the one ahead of it ended the transaction.
    const { pipeline } = client
    if (pipeline) client.pipeline = false
    client.on('error', this.#onError)
    client.on('drain', this.#onDrain)
    // Ahead of the client's own listener, which sends the next query.
    connection.prependListener('readyForQuery', this.#onReady)
    this.#timer = setTimeout(() => this.#timeOut(), this.bounds.timeoutMs)
    void this.#call(writes)
    const end = await this.#end.promise
    clearTimeout(this.#timer)
    client.off('error', this.#onError)
    client.off('drain', this.#onDrain)
    connection.off('readyForQuery', this.#onReady)
    if (pipeline && end.connection === 'idle') client.pipeline = true
    return end
  }

  async #call(writes: JoinedWrites): Promise<void> {
    try {
      await writes.run(this.#view())
    } catch (error) {
      this.#failure ??= { error }
    }
    this.#recall()
  }

  /** Not the client itself, which the callback could keep, and use when it is in somebody else's transaction. */
  #view(): object {
    const client = this.client as unknown as Methods
    return {
      query: (...values: unknown[]) => {
        if (!this.#acceptsQueries) throw new Error('This transaction is over, and its client takes no more queries')
        const result = client.query(...values)
        this.#hasQueries = true
        // A query that nobody awaits must not end the process. If it fails, so does the commit.
        if (result instanceof Promise) result.catch((error: unknown) => (this.firstQueryError ??= error))
        return result
      },
      release: () => {
        const error = new Error('The callback must not release its client: the store does that')
        if (this.#acceptsQueries) this.#failure ??= { error }
        throw error
      },
      escapeIdentifier: client.escapeIdentifier,
      escapeLiteral: client.escapeLiteral,
    }
  }

  /** A query that is still running is waited for: its backend would keep the locks even without a connection. */
  #recall(): void {
    this.#acceptsQueries = false
    if (this.#hasQueries) return
    if (this.#isOverdue) this.#cut(this.#overdueFailure())
    else this.#end.resolve({ connection: 'idle', failure: this.#failure })
  }

  #timeOut(): void {
    const cause = new Error(`no answer within ${this.bounds.silenceMs} ms after its time was up`)
    this.#timer = setTimeout(() => this.#end.resolve({ connection: 'lost', cause }), this.bounds.silenceMs)
    // A timer may fire a moment early.
    this.#deadline = -Infinity
    this.#recall()
  }

  readonly #onReady = ({ status }: { status: string }): void => {
    // Outside the transaction, each further write would commit by itself.
    if (status === 'I') this.#cut({ error: new Error(ENDED_BY_CALLBACK) })
    else if (this.#isOverdue) this.#cut(this.#overdueFailure())
  }

  readonly #onDrain = (): void => {
    this.#hasQueries = false
    if (!this.#acceptsQueries) this.#recall()
  }

  readonly #onError = (cause: Error): void => {
    this.#acceptsQueries = false
    if (this.#isOverdue || sqlStateOf(cause) === IDLE_TOO_LONG) this.#cut(this.#overdueFailure())
    else this.#end.resolve({ connection: 'lost', cause })
  }

  #cut(failure: FailedWrites): void {
    this.#acceptsQueries = false
    destroySocket(this.client)
    this.#end.resolve({ connection: 'cut', failure })
  }

  /** By the clock, since a callback that blocks the thread also holds up the timer. */
  get #isOverdue(): boolean {
    return performance.now() >= this.#deadline
  }

  #overdueFailure(): FailedWrites {
    return { error: new Error(`The transaction was still running after its timeoutMs (${this.bounds.timeoutMs})`) }
  }
}
