import type { SendResult } from '@wow/kernel'
import type { History } from '@wow/testkit'
import { account } from 'bank'
import { expect, test } from 'vitest'
import { findMismatches, sendsOf } from './evidence.ts'

const al = { context: 'bank', aggregate: 'account', id: 'al' }
const answer = { status: 'committed', value: { balance: 5 } } as const
const row = {
  ...al,
  type: 'deposit',
  requestId: 'r',
  partition: 0,
  offset: 1,
  position: 1,
  version: 1,
  meta: null,
  answer: JSON.stringify(answer),
  events: '[{"type":"deposited","data":{"amount":5}}]',
}
// A duplicate, as when the first attempt's answer was lost.
const committed: SendResult = { ...answer, code: 'OK', requestId: 'r', version: 1, duplicate: true }
const failed: SendResult = { status: 'failed', code: 'FAILED', requestId: 'r', message: 'It threw' }
const readAt = (version: number) => ({ ...al, state: { balance: 5 * version, inTransit: 0 }, version })

test.for<[string, SendResult, object[], object[], string[]]>([
  ['nothing in a sound run', committed, [row], [readAt(1)], []],
  ['a final read that is stale', committed, [row], [readAt(0)], ['out-of-order']],
  ['an account that was not read', committed, [row], [], ['wrong-read']],
  ['a final answer that is not a logged one', failed, [], [readAt(0)], ['lost']],
])('the check finds %s', async ([, result, rows, reads, kinds]) => {
  const sends = sendsOf([{ command: { id: 'al', type: 'deposit', amount: 5, requestId: 'r' }, result }])
  const later = reads.map((read) => ({ ...read, startedAt: performance.now() + 1 }))
  const history = { subjects: [{ aggregate: account }], sends, reads: later, rows } as unknown as History
  expect((await findMismatches(history)).map(({ kind }) => kind)).toEqual(kinds)
})
