// A job's work, the same in every queue: one logged, idempotent change with the one statement.
import pg from 'pg'
import { DEPOSIT } from '../durable/one-statement.ts'
import { depositSchema, type Deposit } from '../durable/work.ts'

const UNIQUE_VIOLATION = '23505'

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
