import { expect, test } from 'vitest'
import { checkHistory, type History, type ViolationKind } from '../index.ts'
import { jar } from '../testing/jar.ts'

type Span = [startedAt: number, endedAt: number]

const target = { context: 'home', aggregate: 'jar', id: 'al' }

/** A send that puts coins in the jar, and its row. */
function put(requestId: string, body: number, total: number, position: number, [startedAt, endedAt]: Span) {
  const answer = { status: 'committed', value: total }
  const meta = { send: `${requestId} at ${startedAt}` }
  const shared = { ...target, type: 'put', requestId }
  const result = { ...answer, code: 'OK', requestId, version: position, duplicate: false }
  const events = JSON.stringify([{ type: 'changed', data: body }])
  const payload = { events, meta: JSON.stringify(meta), answer: JSON.stringify(answer) }
  return {
    send: { ...shared, body, meta, startedAt, endedAt, result: result as object },
    row: { ...shared, ...payload, partition: 0, position, offset: position, version: position },
  }
}

function read(coins: number, version: number, [startedAt, endedAt]: Span) {
  return { ...target, state: { coins }, version, startedAt, endedAt }
}

/** Puts 1 and 100, and at the time 10 the log loses the 100. */
function rewoundRun() {
  const [kept, lost] = [put('kept', 1, 1, 1, [0, 1]), put('lost', 100, 101, 2, [2, 3])]
  const rewinds = [{ at: 10, before: [kept.row, lost.row], after: [kept.row] }]
  const history = {
    subjects: [{ aggregate: jar }],
    sends: [kept.send, lost.send],
    reads: [] as object[],
    rows: [kept.row],
    rewinds,
  }
  const commit = ({ send, row }: ReturnType<typeof put>) => [history.sends.push(send), history.rows.push(row)]
  return { history, lost, commit, sends: history.sends, reads: history.reads }
}

const busy = { status: 'not-executed', code: 'BUSY' }

test.for<[string, ViolationKind[], (run: ReturnType<typeof rewoundRun>) => unknown]>([
  ['a lost commit', [], () => {}],
  ['a late answer from a lost row', [], ({ lost }) => (lost.send.endedAt = 12)],
  ['a refusal after its own row was lost', [], ({ lost }) => Object.assign(lost.send, { endedAt: 12, result: busy })],
  ['a refusal while its row was there', ['executed-after-all'], ({ lost }) => (lost.send.result = busy)],
  [
    'a read from before the rewind that gives a lost state',
    [],
    ({ reads }) => reads.push(read(101, 2, [9, 12]), read(1, 1, [13, 14])),
  ],
  ['a read from before the rewind that gives what is left', [], ({ reads }) => reads.push(read(1, 1, [9, 12]))],
  ['a later read that gives a lost state', ['wrong-read'], ({ reads }) => reads.push(read(101, 2, [11, 12]))],
  ['a stale read before the rewind', ['out-of-order'], ({ reads }) => reads.push(read(1, 1, [4, 5]))],
  ['a read of less than the rewind kept', ['out-of-order'], ({ reads }) => reads.push(read(0, 0, [9, 12]))],
  ['a lost request id that commits again', [], ({ commit }) => commit(put('lost', 5, 6, 2, [11, 12]))],
  [
    'a row that follows from a lost state',
    ['against-the-rules'],
    ({ commit }) => commit(put('next', 5, 106, 2, [11, 12])),
  ],
  ['a row after a hole', ['gap', 'against-the-rules'], ({ commit }) => commit(put('next', 5, 106, 3, [11, 12]))],
  [
    'a later repeat that is answered from a lost row',
    ['lost'],
    ({ sends, lost }) =>
      sends.push({
        ...lost.send,
        meta: { send: 'again' },
        startedAt: 11,
        endedAt: 12,
        result: { ...lost.send.result, duplicate: true },
      }),
  ],
  [
    'a kept request id that is answered as new',
    ['ran-twice'],
    ({ sends }) => sends.push(put('kept', 1, 1, 1, [11, 12]).send),
  ],
  ['a lost row that broke the rules', ['against-the-rules'], ({ lost }) => (lost.send.body = 7)],
])('%s gives the violations %j', async ([, kinds, change]) => {
  const run = rewoundRun()
  change(run)
  const violations = await checkHistory(run.history as unknown as History)
  expect([...new Set(violations.map(({ kind }) => kind))]).toEqual(kinds)
})
