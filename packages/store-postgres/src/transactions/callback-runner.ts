import type { FailedWrites, JoinedWrites } from '@wow/kernel'
import { isContention, sqlStateOf } from '../connection/failures.ts'
import { destroySocket, type PgClient } from '../connection/pg.ts'
import { NestedTransactions } from './nested-transactions.ts'
import { ENDED_BY_CALLBACK } from './transaction-sql.ts'

export type CallbackEnd =
  /** The connection is idle, and still in its transaction. */
  | { readonly connection: 'idle'; readonly failure: FailedWrites | undefined }
  /** The writes failed, and the connection was destroyed to stop them. */
  | { readonly connection: 'destroyed'; readonly failure: FailedWrites }
  | { readonly connection: 'lost'; readonly cause: unknown }

type Methods = Record<'query' | 'escapeIdentifier' | 'escapeLiteral', (...values: unknown[]) => unknown>

export const IDLE_TOO_LONG = '25P03'
const NATIVE_UNSUPPORTED =
  "A transaction needs a pool of pg's own clients: on one of pg.native, the store could not tell that it had ended"

/** Runs the user's callback on a connection that is in a transaction, and regains control whatever the callback does. */
export class CallbackRunner {
  /** The error of the first query that failed, even if the callback ignored it. */
  firstQueryError: unknown
  /** A query lost to another transaction, whatever the callback made of the error. */
  metContention = false
  readonly #end = Promise.withResolvers<CallbackEnd>()
  #deadline: number
  #timer: NodeJS.Timeout | undefined
  #failure: FailedWrites | undefined
  #acceptsQueries = true
  #hasQueries = false

  /** `silenceMs` is how long after the timeout the server may take to end the callback's last statement. */
  constructor(
    private readonly client: PgClient,
    private readonly bounds: { readonly timeoutMs: number; readonly silenceMs: number },
  ) {
    this.#deadline = performance.now() + bounds.timeoutMs
  }

  async run(writes: JoinedWrites): Promise<CallbackEnd> {
    const client: PgClient & { pipeline?: boolean } = this.client
    const { connection } = client
    if (connection === undefined) return { connection: 'idle', failure: { error: new Error(NATIVE_UNSUPPORTED) } }
    // A pipelined query would be sent before the store learns that the previous query ended the transaction.
    // `pg` has no method to pause pipelining, so this sets the field.
    const { pipeline } = client
    if (pipeline) client.pipeline = false
    client.on('error', this.#onError)
    client.on('drain', this.#onDrain)
    // This must run before the client's own listener sends the next query. No event of the client comes that early,
    // and older supported versions of `pg` lack `getTransactionStatus()`.
    connection.prependListener('readyForQuery', this.#onReady)
    connection.prependListener('errorMessage', this.#onServerError)
    this.#timer = setTimeout(() => this.#timeOut(), this.bounds.timeoutMs)
    void this.#call(writes)
    const end = await this.#end.promise
    clearTimeout(this.#timer)
    client.off('error', this.#onError)
    client.off('drain', this.#onDrain)
    connection.off('readyForQuery', this.#onReady)
    connection.off('errorMessage', this.#onServerError)
    if (pipeline && end.connection === 'idle') client.pipeline = true
    return end
  }

  async #call(writes: JoinedWrites): Promise<void> {
    try {
      await writes.run(this.#restrictedClient())
    } catch (error) {
      this.#failure ??= { error }
    }
    this.#stopQueries()
  }

  /** The callback never gets the real client, which it could keep and use later, inside another transaction. */
  #restrictedClient(): object {
    const client = this.client as unknown as Methods
    const nested = new NestedTransactions((...values) => client.query(...values))
    return {
      query: (query: unknown, ...rest: unknown[]) => {
        if (!this.#acceptsQueries) throw new Error('This transaction is over, and its client takes no more queries')
        const result = nested.query(query, ...rest)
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
  #stopQueries(): void {
    this.#acceptsQueries = false
    if (this.#hasQueries) return
    if (this.#isOverdue) this.#destroy(this.#overdueFailure())
    else this.#end.resolve({ connection: 'idle', failure: this.#failure })
  }

  #timeOut(): void {
    const cause = new Error(`no answer within ${this.bounds.silenceMs} ms after the transaction timed out`)
    this.#timer = setTimeout(() => this.#end.resolve({ connection: 'lost', cause }), this.bounds.silenceMs)
    // A timer may fire a moment early.
    this.#deadline = -Infinity
    this.#stopQueries()
  }

  readonly #onReady = ({ status }: { status: string }): void => {
    // Outside the transaction, each further write would commit by itself.
    if (status === 'I') this.#destroy({ error: new Error(ENDED_BY_CALLBACK) })
    else if (this.#isOverdue) this.#destroy(this.#overdueFailure())
  }

  readonly #onServerError = (error: unknown): void => {
    this.metContention ||= isContention(error)
  }

  readonly #onDrain = (): void => {
    this.#hasQueries = false
    if (!this.#acceptsQueries) this.#stopQueries()
  }

  readonly #onError = (cause: Error): void => {
    this.#acceptsQueries = false
    if (this.#isOverdue || sqlStateOf(cause) === IDLE_TOO_LONG) this.#destroy(this.#overdueFailure())
    else this.#end.resolve({ connection: 'lost', cause })
  }

  #destroy(failure: FailedWrites): void {
    this.#acceptsQueries = false
    destroySocket(this.client)
    this.#end.resolve({ connection: 'destroyed', failure })
  }

  /** Reads the clock, since a callback that blocks the thread also holds up the timer. */
  get #isOverdue(): boolean {
    return performance.now() >= this.#deadline
  }

  #overdueFailure(): FailedWrites {
    return { error: new Error(`The transaction was still running after its timeoutMs (${this.bounds.timeoutMs})`) }
  }
}
