import { expect, test } from 'vitest'
import { findMismatches, type Evidence, type Mismatch } from './checker.ts'

const committed = (balance: number) => ({ status: 'committed', value: { balance } })
const refused = {
  status: 'rejected',
  code: 'insufficient-funds',
  message: 'The balance is only 10',
  details: { balance: 10 },
}
const event = (type: string, amount: number) => JSON.stringify([{ type, data: { amount } }])

/** Deposits 10, fails to withdraw 11, and withdraws 4. */
function soundRun() {
  const steps = [
    { type: 'deposit', amount: 10, version: 1, answer: committed(10), events: event('deposited', 10) },
    { type: 'withdraw', amount: 11, version: 1, answer: refused, events: null },
    { type: 'withdraw', amount: 4, version: 2, answer: committed(6), events: event('withdrawn', 4) },
  ]
  const exchanges = steps.map(({ type, amount, version, answer }, index) => ({
    command: { id: 'al', type, amount, requestId: `r${index}` },
    result: { code: 'OK', requestId: `r${index}`, ...answer, version, duplicate: index === 1 } as Record<
      string,
      unknown
    >,
  }))
  const rows = steps.map(({ type, version, answer, events }, index) => ({
    aggregate: 'account',
    id: 'al',
    type,
    requestId: `r${index}`,
    position: index + 1,
    offset: index + 1,
    version,
    events,
    answer: JSON.stringify(answer),
  }))
  return { exchanges, rows, partitions: [[], rows], reads: new Map([['al', { balance: 6, version: 2 }]]) }
}

type Run = ReturnType<typeof soundRun>
const kindsIn = (run: Run) => [...new Set(findMismatches(run as unknown as Evidence).map(({ kind }) => kind))]

test('a sound run has no mismatch', () => {
  expect(kindsIn(soundRun())).toEqual([])
})

test.for<[string, (run: Run) => unknown, Mismatch['kind'][]]>([
  ['an answer without a row', ({ rows }) => rows.pop(), ['lost', 'wrong-read']],
  ['an empty log', ({ rows }) => rows.splice(0), ['lost', 'wrong-read']],
  [
    'a request id with two rows',
    ({ rows }) => rows.push({ ...rows[1]!, position: 4, offset: 4 }),
    ['ran-twice', 'against-the-rules'],
  ],
  ['a row that nobody sent', ({ exchanges }) => exchanges.splice(1, 1), ['never-sent']],
  ['a row in another account', ({ exchanges }) => (exchanges[1]!.command.id = 'bo'), ['never-sent']],
  ['a row of another type', ({ rows }) => (rows[1]!.type = 'deposit'), ['never-sent']],
  ['another value', ({ exchanges }) => (exchanges[0]!.result.value = { balance: 9 }), ['other-answer']],
  ['another status', ({ exchanges }) => (exchanges[0]!.result.status = 'failed'), ['other-answer']],
  ['another code', ({ exchanges }) => (exchanges[1]!.result.code = 'INVALID'), ['other-answer']],
  ['another version', ({ exchanges }) => (exchanges[2]!.result.version = 3), ['other-version']],
  ['a gap in offsets', ({ rows }) => (rows[2]!.offset = 4), ['offset-gap']],
  ['a gap in positions', ({ rows }) => (rows[2]!.position = 4), ['position-gap']],
  ['a position taken twice', ({ rows }) => (rows[2]!.position = 2), ['position-gap']],
  [
    'a rejection that the balance did not call for',
    ({ exchanges }) => (exchanges[1]!.command.amount = 10),
    ['against-the-rules', 'wrong-read'],
  ],
  ['an event with another amount', ({ rows }) => (rows[2]!.events = event('withdrawn', 5)), ['against-the-rules']],
  [
    'a version that counts a rejection',
    ({ rows, exchanges }) => (rows[1]!.version = exchanges[1]!.result.version = 2),
    ['against-the-rules'],
  ],
  ['a stale balance', ({ reads }) => reads.set('al', { balance: 10, version: 2 }), ['wrong-read']],
  ['a stale version', ({ reads }) => reads.set('al', { balance: 6, version: 1 }), ['wrong-read']],
  ['an account that was not read', ({ reads }) => reads.clear(), ['wrong-read']],
])('%s is found', ([, spoil, kinds]) => {
  const run = soundRun()
  spoil(run)
  expect(kindsIn(run)).toEqual(kinds)
})
