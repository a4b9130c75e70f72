// A job's work, the same in every queue: one logged, idempotent change with the one statement.
import pg from 'pg'
import { DEPOSIT } from '../durable/one-statement.ts'
import { depositSchema, type Deposit } from '../durable/work.ts'
import { depositAt, NOTE } from '../subscriptions/backlog.ts'

const UNIQUE_VIOLATION = '23505'
const WARM_UP_SHARE = 0.25

/** The jobs are numbered from 0, and go round the accounts. */
export function jobAt(number: number): Deposit {
  const { id, amount } = depositAt(number)
  return { id, requestId: `request-${number}`, body: { amount, note: NOTE } }
}

/** The first is a smaller round that does not count. */
export function roundSizes(jobs: number, rounds: number): number[] {
  return [Math.ceil(jobs * WARM_UP_SHARE), ...Array<number>(rounds).fill(jobs)]
}

export async function depositOnce(pool: pg.Pool, { id, requestId, body }: Deposit): Promise<void> {
  const checked = depositSchema.parse(body)
  try {
    await pool.query({
      name: 'deposit',
      text: DEPOSIT,
      values: [id, checked.amount, requestId, JSON.stringify(checked)],
    })
  } catch (error) {
    const isRepeat = error instanceof pg.DatabaseError && error.code === UNIQUE_VIOLATION
    if (!isRepeat) throw error
  }
}
