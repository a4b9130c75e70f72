import { memoryStore } from '@wow/store-memory'
import { expect, test } from 'vitest'
import { checkHistory, readLog, type History, type ViolationKind } from '../index.ts'
import { jar } from '../testing/jar.ts'

type Fields = Record<string, unknown>

const target = { context: 'home', aggregate: 'jar', id: 'al' }
const changed = (data: number) => JSON.stringify([{ type: 'changed', data }])
const notExecuted = { status: 'not-executed', code: 'BUSY' }
const decidedOn = (...nodes: string[]) => nodes.map((node) => ({ node, state: { coins: 0 } }))

/** Puts 10, fails to take 11, takes 4, and reads, one after the other. */
function soundRun() {
  const steps = [
    { type: 'put', body: 10, version: 1, answer: { status: 'committed', value: 10 }, events: changed(10) },
    {
      type: 'take',
      body: 11,
      version: 1,
      answer: { status: 'rejected', code: 'too-few', message: 'Too few' },
      events: null,
    },
    { type: 'take', body: 4, version: 2, answer: { status: 'committed', value: 6 }, events: changed(-4) },
  ]
  const sends = steps.map(({ type, body, version, answer }, index): Fields & { result: Fields } => ({
    ...target,
    type,
    body,
    requestId: `r${index}`,
    startedAt: 2 * index,
    endedAt: 2 * index + 1,
    result: { code: 'OK', requestId: `r${index}`, ...answer, version, duplicate: false },
  }))
  const rows = steps.map(({ type, version, answer, events }, index): Fields => ({
    ...target,
    type,
    requestId: `r${index}`,
    partition: 0,
    position: index + 1,
    offset: index + 1,
    version,
    events,
    meta: null,
    answer: JSON.stringify(answer),
  }))
  const reads: Fields[] = [{ ...target, state: { coins: 6 }, version: 2, startedAt: 10, endedAt: 11 }]
  return { subjects: [{ aggregate: jar, invariants: {} }], sends, rows, reads, erasures: [] as Fields[] }
}

type Run = ReturnType<typeof soundRun>

async function kindsAfter(change: (run: Run) => unknown) {
  const run = soundRun()
  change(run)
  return [...new Set((await checkHistory(run as unknown as History)).map(({ kind }) => kind))]
}

test.for<[string, (run: Run) => unknown]>([
  ['a sound run', () => {}],
  ['an unknown answer with a row', ({ sends }) => (sends[0]!.result = { status: 'unknown' })],
  [
    'an unknown answer without a row',
    ({ sends }) => sends.push({ ...sends[0], requestId: 'x', result: { status: 'unknown' } }),
  ],
  ['a refused attempt beside one that committed', ({ sends }) => sends.push({ ...sends[0], result: notExecuted })],
  [
    'a retried send that was told of its own row',
    ({ sends }) => (sends[0]!.retried = sends[0]!.result.duplicate = true),
  ],
  [
    'an old version in a read that overlaps the write',
    ({ reads }) => Object.assign(reads[0]!, { state: { coins: 10 }, version: 1, startedAt: 4.5 }),
  ],
])('%s is no violation', async ([, change]) => {
  expect(await kindsAfter(change)).toEqual([])
})

test.for<[string, (run: Run) => unknown, ViolationKind[]]>([
  ['an answer without a row', ({ rows }) => rows.pop(), ['lost', 'wrong-read']],
  ['an empty log', ({ rows }) => rows.splice(0), ['lost', 'wrong-read']],
  [
    'a request id with two rows',
    ({ rows }) => rows.push({ ...rows[1], position: 4, offset: 4 }),
    ['ran-twice', 'against-the-rules'],
  ],
  ['a request id answered as new twice', ({ sends }) => sends.push(sends[0]!), ['ran-twice']],
  ['a row that nobody sent', ({ sends }) => sends.splice(1, 1), ['never-sent']],
  ['a row under another id', ({ sends }) => (sends[1]!.id = 'bo'), ['never-sent', 'lost']],
  ['a row of another type', ({ rows }) => (rows[1]!.type = 'put'), ['never-sent']],
  ['a row of another aggregate', ({ rows }) => rows.push({ ...rows[0], aggregate: 'tin', offset: 4 }), ['never-sent']],
  ['a row of a command that was not executed', ({ sends }) => (sends[0]!.result = notExecuted), ['executed-after-all']],
  ['a row of a command that failed', ({ sends }) => (sends[0]!.result.status = 'failed'), ['executed-after-all']],
  ['a duplicate of nothing', ({ sends }) => (sends[0]!.result.duplicate = true), ['executed-after-all']],
  ['an attempt on two nodes', ({ sends }) => (sends[0]!.decisions = decidedOn('a', 'b')), ['decided-on-two-nodes']],
  [
    'an answer given to another command',
    ({ sends }) => sends.push({ ...sends[0], body: 9, result: { ...sends[0]!.result, duplicate: true } }),
    ['other-answer'],
  ],
  ['another value', ({ sends }) => (sends[0]!.result.value = 9), ['other-answer']],
  ['another code', ({ sends }) => (sends[1]!.result.code = 'INVALID'), ['other-answer']],
  ['another version', ({ sends }) => (sends[2]!.result.version = 3), ['other-answer']],
  ['a gap in offsets', ({ rows }) => (rows[2]!.offset = 4), ['gap']],
  ['a gap in positions', ({ rows }) => (rows[2]!.position = 4), ['gap']],
  ['a position taken twice', ({ rows }) => (rows[2]!.position = 2), ['gap']],
  ['a rejection that the state did not call for', ({ sends }) => (sends[1]!.body = 10), ['against-the-rules']],
  ['a commit at an unexpected version', ({ sends }) => (sends[2]!.expectedVersion = 0), ['against-the-rules']],
  ['another event', ({ rows }) => (rows[2]!.events = changed(-5)), ['against-the-rules', 'wrong-read']],
  [
    'a version that counts a rejection',
    ({ rows, sends }) => (rows[1]!.version = sends[1]!.result.version = 2),
    ['against-the-rules', 'out-of-order'],
  ],
  [
    'a broken invariant',
    ({ subjects }) => (subjects[0]!.invariants = { small: ({ coins }: { coins: number }) => coins < 10 }),
    ['invariant'],
  ],
  [
    'an invariant that throws',
    ({ subjects }) => (subjects[0]!.invariants = { never: () => expect.unreachable() }),
    ['invariant'],
  ],
  ['a read of another state', ({ reads }) => (reads[0]!.state = { coins: 10 }), ['wrong-read']],
  ['a read of another version', ({ reads }) => (reads[0]!.version = 1), ['wrong-read', 'out-of-order']],
  ['a stale read', ({ reads }) => Object.assign(reads[0]!, { state: { coins: 10 }, version: 1 }), ['out-of-order']],
  ['a read of the future', ({ reads }) => Object.assign(reads[0]!, { startedAt: 2, endedAt: 3 }), ['out-of-order']],
])('%s is found', async ([, spoil, kinds]) => {
  expect(await kindsAfter(spoil)).toEqual(kinds)
})

const later = { startedAt: 30, endedAt: 31 }
const erased = { status: 'rejected', code: 'ERASED' }

/** Then it is erased, and a new command, a repeat and a read are told so. */
function erase({ sends, rows, reads, erasures }: Run) {
  const result = { status: 'committed', version: 2, duplicate: false }
  erasures.push({ ...target, type: 'erase', requestId: 'e', startedAt: 20, endedAt: 21, result })
  rows.push({ ...target, kind: 'erased', partition: 0, position: 4, offset: 4, version: 2 })
  sends.push({ ...sends[0], ...later, requestId: 'x', result: erased })
  sends.push({ ...sends[0], ...later, result: { ...erased, duplicate: true } })
  reads.push({ ...target, ...later, state: { coins: 0 }, version: 2, erased: true })
}

test.for<[string, (run: Run) => unknown, ViolationKind[]]>([
  ['nothing wrong', () => {}, []],
  ['no tombstone', ({ rows }) => rows.pop(), ['not-erased']],
  ['ERASED before it began', ({ sends }) => (sends[3]!.endedAt = 19), ['not-erased']],
  ['a repeat of no row', ({ sends }) => (sends[4]!.requestId = 'y'), ['lost']],
  ['an old answer', ({ sends }) => (sends[4]!.result = { ...sends[0]!.result, duplicate: true }), ['outlived-erasure']],
  ['an old state', ({ reads }) => reads.push({ ...reads[0], ...later }), ['outlived-erasure']],
  ['an old state that is marked as erased', ({ reads }) => (reads[1]!.state = { coins: 6 }), ['wrong-read']],
  ['an eraser that was turned away', ({ erasures }) => (erasures[0]!.result = notExecuted), ['executed-after-all']],
  ['two first erasers', ({ erasures }) => erasures.push(erasures[0]!), ['ran-twice']],
])('an erasure with %s is judged as such', async ([, spoil, kinds]) => {
  expect(await kindsAfter((run) => (erase(run), spoil(run)))).toEqual(kinds)
})

test('wrong arguments get an error that names the cause', async () => {
  await expect(kindsAfter(({ subjects }) => subjects.pop())).rejects.toThrow('home.jar is not among the subjects')
  await expect(checkHistory({ ...soundRun(), read: [] } as never)).rejects.toThrow('unknown option "read"')
  const place = { service: 'test', contexts: ['home'], partition: 4 }
  await expect(readLog(memoryStore().log, place as never)).rejects.toThrow('unknown option "partition"')
})
