import type { FailedWrites, JoinedWrites } from '@wow/kernel'
import { describeFailure, isContention, isRolledBack, sqlStateOf, storeError } from '../connection/failures.ts'
import { discard, ignoreError, type PgClient, type PgPool } from '../connection/pg.ts'
import type { QueryRunner } from '../connection/query-runner.ts'
import { MAX_TIMEOUT_MS, type Settings } from '../settings.ts'
import { identifier } from '../sql/quoting.ts'
import { STANDBY_STALLED } from '../sql/standby.ts'
import { CallbackRunner, IDLE_TOO_LONG } from './callback-runner.ts'
import { TransactionLimit } from './transaction-limit.ts'
import { beginSql, commitSql, ENDED_BY_CALLBACK, type WriterCall } from './transaction-sql.ts'

export type JoinedOutcome = 'committed' | 'stale' | FailedWrites

const STATEMENT_CANCELLED = '57014'
const COMMIT_REFUSALS: Readonly<Record<string, string>> = {
  '25P02': 'A query of the callback failed and its error was not passed on, so the transaction could not commit',
  '34000': ENDED_BY_CALLBACK,
}

/** Makes a change of the store and then the user's writes, in one transaction. */
export class JoinedTransactions {
  constructor(
    private readonly pool: PgPool,
    private readonly settings: Settings,
  ) {}

  get maxRunning(): number {
    return TransactionLimit.of(this.pool).maxRunning
  }

  async run(runner: QueryRunner, call: WriterCall, writes: JoinedWrites): Promise<JoinedOutcome> {
    const { schema, queryTimeoutMs } = this.settings
    const writesMs = wholeTimeout(writes.timeoutMs)
    // The change may have to wait for another handler's transaction.
    const changeMs = wholeTimeout(Math.max(queryTimeoutMs, writesMs))
    const text = beginSql(identifier(schema), call, { changeMs, writesMs })
    const limit = TransactionLimit.of(this.pool)
    await limit.acquire(changeMs)
    try {
      // Beginning commits nothing, so it is as safe to repeat as a read.
      const { rows, client } = await runner.begin({ text, effect: 'read' }, changeMs)
      if (rows.at(-1)![0] === 'true') return await this.#write(runner, client, writes)
      await runner.finish(client, 'ROLLBACK', queryTimeoutMs).catch(ignoreError)
      return 'stale'
    } finally {
      limit.release()
    }
  }

  async #write(runner: QueryRunner, client: PgClient, writes: JoinedWrites): Promise<JoinedOutcome> {
    const { schema, queryTimeoutMs } = this.settings
    const timeoutMs = wholeTimeout(writes.timeoutMs)
    const silenceMs = wholeTimeout(timeoutMs + queryTimeoutMs)
    const callback = new CallbackRunner(client, { timeoutMs, silenceMs })
    const end = await callback.run(writes)
    const failed = ({ error }: FailedWrites): FailedWrites =>
      callback.metContention || isContention(error) ? { error, isContention: true } : { error }
    if (end.connection === 'lost') {
      runner.abandon(client)
      const { cause } = end
      throw storeError(`a transaction lost its connection: ${describeFailure(cause)}`, { unchanged: true, cause })
    }
    if (end.connection === 'destroyed') {
      discard(client)
      return failed(end.failure)
    }
    if (end.failure === undefined)
      return runner.finish(client, commitSql(identifier(schema), queryTimeoutMs), silenceMs).then(
        () => 'committed',
        (error: Error) => failed(asFailedWrites(error, callback.firstQueryError)),
      )
    await runner.finish(client, 'ROLLBACK', queryTimeoutMs).catch((error: Error) => asFailedWrites(error, undefined))
    return failed(end.failure)
  }
}

function wholeTimeout(ms: number): number {
  return Math.min(Math.max(1, Math.ceil(ms)), MAX_TIMEOUT_MS)
}

/** If the server refused the commit, the user's writes have failed. Any other error is the store's, and is rethrown. */
function asFailedWrites(error: Error, queryError: unknown): FailedWrites {
  const { cause } = error
  const state = sqlStateOf(cause)
  if (state === STANDBY_STALLED) throw error
  const refusal = COMMIT_REFUSALS[state]
  if (refusal !== undefined)
    return { error: new Error(queryError ? `${refusal}: ${describeFailure(queryError)}` : refusal, { cause }) }
  if (state === STATEMENT_CANCELLED || state === IDLE_TOO_LONG || (cause && isRolledBack(cause)))
    return { error: cause }
  throw error
}
