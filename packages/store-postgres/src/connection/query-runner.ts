import type { StoreError } from '@wow/cluster-core'
import { ConnectionLimit } from './connection-limit.ts'
import { describeFailure, isCancelledStandbyWait, isRolledBack, storeError } from './failures.ts'
import { discard, ignoreError, type PgClient, type PgPool, type PgQuery } from './pg.ts'
import { PoolHealth } from './pool-health.ts'

export interface Statement {
  readonly text: string
  readonly values?: unknown[]
  /** A `repeatable-write` may be sent again after a lost connection, as a read may. */
  readonly effect: 'read' | 'repeatable-write' | 'write'
}

/** Every column that the store selects is text, so the pool's `binary` option and type parsers change nothing. */
export type Row = (string | null)[]

/** The state of one statement, across its retries. */
interface Call {
  readonly statement: Statement
  readonly timeoutMs: number
  /** Takes over the client, and is responsible for its return to the pool. */
  readonly succeed: (rows: Row[], client: PgClient) => void
  readonly reject: (error: StoreError) => void
  readonly timer: NodeJS.Timeout
  /** Asks the pool for a connection. Set once the call has begun to wait for one. */
  checkOut: (() => void) | undefined
  /** Set while the statement is on a connection. */
  client: PgClient | undefined
  mayRepeat: boolean
  unchanged: boolean
  timedOut: boolean
}

/** Calls that timed out count too, because a request cannot be removed from the pool's queue. */
export const MAX_WAITING_CALLS = 10_000
const AS_TEXT: PgQuery['types'] = { getTypeParser: () => String }
const STANDBY_WAIT_CANCELLED =
  'the wait for the synchronous standby was cancelled, so the standby may lack the commit. Check that it is connected'

/** Runs single statements on a pool, each with a timeout. Every rejection is a `StoreError`. */
export class QueryRunner {
  readonly #health: PoolHealth
  readonly #limit: ConnectionLimit
  #waiting = 0

  constructor(
    private readonly pool: PgPool,
    private readonly onConnectionFault: () => void = () => {},
  ) {
    this.#health = PoolHealth.of(pool)
    this.#limit = ConnectionLimit.of(pool)
  }

  run(statement: Statement, timeoutMs: number): Promise<Row[]> {
    return new Promise((resolve, reject) => {
      this.#connect(this.#newCall(statement, timeoutMs, releasing(resolve), reject))
    })
  }

  /** Keeps the connection after a success. The caller must `finish` with it or discard it. */
  begin(statement: Statement, timeoutMs: number): Promise<{ rows: Row[]; client: PgClient }> {
    return new Promise((resolve, reject) => {
      const succeed: Call['succeed'] = (rows, client) => resolve({ rows, client })
      this.#connect(this.#newCall(statement, timeoutMs, succeed, reject))
    })
  }

  /** Runs the last statement on a connection from `begin`. */
  finish(client: PgClient, text: string, timeoutMs: number): Promise<Row[]> {
    return new Promise((resolve, reject) => {
      const statement: Statement = { text, effect: 'write' }
      client.off('error', ignoreError)
      this.#send(this.#newCall(statement, timeoutMs, releasing(resolve), reject), client)
    })
  }

  /** Gives up a connection that broke or went silent. */
  abandon(client: PgClient): void {
    this.#health.invalidateAll()
    this.onConnectionFault()
    discard(client)
  }

  #newCall(statement: Statement, timeoutMs: number, succeed: Call['succeed'], reject: Call['reject']): Call {
    const call: Call = {
      statement,
      timeoutMs,
      succeed,
      reject,
      timer: setTimeout(() => this.#timeOut(call), timeoutMs),
      checkOut: undefined,
      client: undefined,
      mayRepeat: statement.effect !== 'write',
      unchanged: true,
      timedOut: false,
    }
    return call
  }

  #connect(call: Call): void {
    if (this.#waiting >= MAX_WAITING_CALLS) {
      this.#health.endStuckConnects(call.timeoutMs)
      return this.#fail(call, `${MAX_WAITING_CALLS} calls are already waiting for the pool`)
    }
    // A callback, since between a checkout and a promise's reaction the client would have no error listener.
    const connected = (error: unknown, client?: PgClient): void => {
      this.#waiting--
      if (client === undefined) {
        if (this.#limit.noteFailure(error) && !call.timedOut) return this.#connect(call)
        return this.#fail(call, `cannot connect: ${describeFailure(error)}`, error)
      }
      if (call.timedOut) return client.release()
      if (this.#health.trusts(client)) return this.#send(call, client)
      discard(client)
      this.#connect(call)
    }
    call.checkOut = () => {
      try {
        this.pool.connect(connected)
      } catch (error) {
        connected(error)
      }
    }
    this.#waiting++
    this.#limit.admit(call.checkOut)
    this.#health.endStuckConnects(call.timeoutMs)
  }

  #send(call: Call, client: PgClient): void {
    const { text, values = [] } = call.statement
    call.client = client
    let isUnconfirmed = false
    const onNotice = (notice: unknown): void => void (isUnconfirmed ||= isCancelledStandbyWait(notice))
    client.on('error', ignoreError)
    client.on('notice', onNotice)
    client.query({ text, values, rowMode: 'array', types: AS_TEXT }, (error, result) => {
      client.off('notice', onNotice)
      if (call.client !== client) return
      call.client = undefined
      if (error) return this.#recover(call, client, error)
      if (isUnconfirmed) return this.#failUnconfirmed(call, client)
      clearTimeout(call.timer)
      const rows = Array.isArray(result) ? result.flatMap((each) => each.rows ?? []) : (result.rows ?? [])
      call.succeed(rows as Row[], client)
    })
  }

  #recover(call: Call, client: PgClient, error: Error): void {
    if (isRolledBack(error)) {
      // The connection works, but it may lead to a demoted primary, or be inside a transaction that a user left open.
      discard(client)
    } else {
      this.#abandon(call, client)
      if (call.mayRepeat) {
        call.mayRepeat = false
        return this.#connect(call)
      }
    }
    this.#fail(call, describeFailure(error), error)
  }

  #failUnconfirmed(call: Call, client: PgClient): void {
    release(client)
    call.unchanged &&= call.statement.effect === 'read'
    this.#fail(call, STANDBY_WAIT_CANCELLED)
  }

  #timeOut(call: Call): void {
    const { client, timeoutMs } = call
    call.timedOut = true
    call.client = undefined
    if (client === undefined) {
      this.#health.endStuckConnects(timeoutMs)
      if (this.#limit.withdraw(call.checkOut!)) this.#waiting--
      const { refusal } = this.#limit
      const reason = refusal
        ? `and the server allows no more (${describeFailure(refusal)})`
        : 'or the server is out of reach'
      return this.#fail(call, `no connection within ${timeoutMs} ms: the pool is busy, ${reason}`, refusal)
    }
    this.#abandon(call, client)
    this.#fail(call, `no answer within ${timeoutMs} ms`)
  }

  #abandon(call: Call, client: PgClient): void {
    call.unchanged &&= call.statement.effect === 'read'
    this.abandon(client)
  }

  #fail(call: Call, problem: string, cause?: unknown): void {
    clearTimeout(call.timer)
    call.reject(storeError(problem, { unchanged: call.unchanged, cause }))
  }
}

function releasing(resolve: (rows: Row[]) => void): Call['succeed'] {
  return (rows, client) => {
    release(client)
    resolve(rows)
  }
}

function release(client: PgClient): void {
  client.off('error', ignoreError)
  client.release()
}
