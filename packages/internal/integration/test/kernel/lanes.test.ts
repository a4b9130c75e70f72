import { expect, test } from 'vitest'
import { deposited, never } from './testing/account.ts'
import { codesOf, oneNode, times, twoNodes } from './testing/bank.ts'

const one = { amount: 1 }

test("an aggregate's commands run in the order of their arrival, pure and io alike", async () => {
  const { bank, alice } = await oneNode()
  bank.hooks.io = () => bank.sleep(5)
  const results = await bank.all(times(20, (index) => alice.send(index % 3 ? 'deposit' : 'charge', one)))
  expect(results).toMatchObject(times(20, (index) => ({ value: 11 + index, version: 2 + index })))
})

test('a flood of ten times its capacity makes one lane BUSY, holds no more than that, and harms no other', async () => {
  const { bank, node, alice, log } = await oneNode({ laneCapacity: 100 })
  const release = log.hold('append')
  const flood = times(1000, () => alice.send('deposit', one))
  await bank.clock.advance(1)
  expect(node.status().inFlight.sent).toBe(100)
  expect(await bank.run(node.account('bob').send('deposit', one))).toMatchObject({ code: 'OK' })
  release()
  expect(codesOf(await bank.all(flood))).toEqual([...times(100, () => 'OK'), ...times(900, () => 'BUSY')])
  expect(await bank.rows('alice')).toHaveLength(101)
  expect(node.status().activeAggregates).toBe(0)
})

test('a command that has its answer takes no room in its lane', async () => {
  const { bank, alice, log } = await oneNode({ laneCapacity: 2 })
  const release = log.hold('find')
  const [first, invalid] = [alice.send('deposit', one), alice.send('deposit', { amount: 0 })]
  await bank.run(first)
  const third = alice.send('deposit', one)
  release()
  expect(codesOf(await bank.all([invalid, third]))).toEqual(['INVALID', 'OK'])
})

test('a full lane of rejections drains a batch at a time, and timers fire in between', async () => {
  const { bank, alice } = await oneNode()
  const results = times(1024, () => alice.send('withdraw', { amount: 11 }))
  const progress = new Set<number>()
  const watch = () =>
    bank.decisions.length < 1024 && (progress.add(bank.decisions.length), bank.clock.setTimer(0, watch))
  watch()
  expect(new Set(codesOf(await bank.all(results)))).toEqual(new Set(['insufficient-funds']))
  expect([...progress]).toEqual([0, 256, 512, 768])
})

test.for(['local', 'remote'] as const)('a %s command still queued at its deadline is withdrawn', async (path) => {
  const { bank, id, ...refs } = await twoNodes()
  bank.hooks.io = () => bank.sleep(1000)
  const slow = refs.local.send('charge', one, { requestId: 'slow' })
  const queued = refs[path].send('deposit', one, { timeoutMs: 200 })
  expect(await bank.all([slow, queued])).toMatchObject([
    { code: 'OK' },
    { status: 'not-executed', code: 'WAIT_TIMEOUT' },
  ])
  expect(await bank.requestIds(id)).toEqual(['slow'])
})

test('a decided command is not withdrawn while its append is under way', async () => {
  const { bank, alice, log } = await oneNode()
  const release = log.hold('append')
  expect(await bank.run(alice.send('deposit', one, { requestId: 'a', timeoutMs: 100 }))).toMatchObject({
    code: 'UNKNOWN',
  })
  release()
  await bank.clock.advance(1)
  expect(await bank.requestIds('alice')).toEqual(['opening', 'a'])
})

test.for([
  [200, ['a']],
  [300, []],
] as const)(
  'a command that finds its lane idle has a head start of 250 ms (a load of %i ms)',
  async ([loadMs, logged]) => {
    const { bank, node, log } = await oneNode()
    log.inject('load', (proceed) => bank.sleep(loadMs).then(proceed))
    const result = await bank.run(node.account('bob').send('deposit', one, { requestId: 'a', timeoutMs: 10 }))
    await bank.clock.advance(1000)
    expect([result.code, await bank.requestIds('bob')]).toEqual(['UNKNOWN', logged])
  },
)

test('a decide that never returns is abandoned, and its lane goes on', async () => {
  const { bank, alice } = await oneNode()
  bank.hooks.io = never
  const results = [alice.send('charge', one, { timeoutMs: 500 }), alice.send('deposit', one, { requestId: 'next' })]
  expect(codesOf(await bank.all(results))).toEqual(['UNKNOWN', 'OK'])
  expect(bank.decisions[0]!.signal.aborted).toBe(true)
  expect(await bank.requestIds('alice')).toEqual(['opening', 'next'])
})

test.for([
  [1500, ['opening', 'late']],
  [2500, ['opening']],
] as const)('an io decide commits up to 2 s past its deadline, and no later (%i ms)', async ([decideMs, logged]) => {
  const { bank, alice } = await oneNode()
  bank.hooks.io = () => bank.sleep(decideMs)
  const result = await bank.run(alice.send('charge', one, { requestId: 'late', timeoutMs: 100 }))
  await bank.clock.advance(5000)
  expect([result.code, await bank.requestIds('alice')]).toEqual(['UNKNOWN', logged])
})

test('an io decide that gives up on its signal is WAIT_TIMEOUT', async () => {
  const { bank, alice } = await oneNode()
  bank.hooks.io = ({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject))
  expect(await bank.run(alice.send('charge', one))).toMatchObject({ status: 'not-executed', code: 'WAIT_TIMEOUT' })
})

test("a caller's signal withdraws a queued command, and leaves one that is committing UNKNOWN", async () => {
  const { bank, alice, log } = await oneNode()
  const caller = new AbortController()
  const release = log.hold('append')
  const committing = alice.send('deposit', one, { requestId: 'a', signal: caller.signal })
  await bank.clock.advance(1)
  const queued = alice.send('deposit', one, { signal: caller.signal })
  caller.abort()
  expect(codesOf(await bank.all([committing, queued]))).toEqual(['UNKNOWN', 'WAIT_TIMEOUT'])
  release()
  await bank.clock.advance(1)
  expect(await bank.requestIds('alice')).toEqual(['opening', 'a'])
})

test('a signal that aborts in the middle of a decide does not withdraw a command that commits', async () => {
  const { bank, alice } = await oneNode()
  const caller = new AbortController()
  bank.hooks.decide = () => (caller.abort(), deposited(1))
  const result = await bank.run(alice.send('custom', 0, { requestId: 'a', signal: caller.signal }))
  expect([result.code, await bank.requestIds('alice')]).toEqual(['OK', ['opening', 'a']])
})

test('a lost race reloads and decides again', async () => {
  const { bank, alice } = await oneNode()
  await bank.depositElsewhere('alice', 5)
  expect(await bank.run(alice.send('deposit', one))).toMatchObject({ value: 16, version: 3, duplicate: false })
  expect(bank.decisions.map(({ attempt }) => attempt)).toEqual([1, 2])
})

test('races that are lost until the deadline end as CONTENDED, with uneven pauses between them', async () => {
  const { bank, alice, log } = await oneNode()
  const moments: number[] = []
  log.inject('append', (proceed) => (moments.push(bank.clock.now()), bank.depositElsewhere('alice', 1).then(proceed)))
  const result = await bank.run(alice.send('deposit', one, { requestId: 'loser', timeoutMs: 1000 }))
  expect(result).toMatchObject({ status: 'not-executed', code: 'CONTENDED' })
  expect(await bank.requestIds('alice')).not.toContain('loser')
  const lastPauses = times(5, (index) => Math.round(1e6 * (moments.at(-1 - index)! - moments.at(-2 - index)!)))
  expect(new Set(lastPauses).size).toBe(5)
})
