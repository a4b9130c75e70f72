import { expect, test } from 'vitest'
import { never } from './testing/account.ts'
import { Bank, codesOf, oneNode, times, twoNodes } from './testing/bank.ts'
import { failBeforeCommit, hang } from '../testing/store-faults.ts'

const one = { amount: 1 }

test.for([
  ['join', 10_000],
  ['join', 100],
  ['stop', 10_000],
] as const)(
  'a slow decide during a %s commits once and leaves no hole (drain: %i ms)',
  async ([move, drainTimeoutMs]) => {
    const bank = new Bank()
    const first = await bank.start({ drainTimeoutMs })
    const ids = times(16, (index) => `id-${index}`)
    const early = move === 'stop' ? await bank.start() : undefined
    bank.hooks.io = () => bank.sleep(3000)
    const slow = ids.map((id) => first.account(id).send('charge', one, { requestId: 'slow' }))
    await bank.clock.advance(10)
    const stopped = early && first.stop()
    const second = early ?? (await bank.join())
    await bank.clock.advance(1500)
    const later = ids.flatMap((id) => [
      second.account(id).send('deposit', one, { requestId: 'quick' }),
      second.account(id).send('charge', one, { requestId: 'slow' }),
    ])
    expect(new Set(codesOf(await bank.all([...slow, ...later])))).toEqual(new Set(['OK']))
    await bank.all([stopped])
    for (const id of ids) {
      expect((await bank.requestIds(id)).sort()).toEqual(['quick', 'slow'])
      expect(await bank.run(second.account(id).read())).toEqual({ state: { balance: 2 }, version: 2 })
    }
  },
)

test('a decide that never returns does not keep its partition from moving', async () => {
  const { bank, owner, local, remote } = await twoNodes({}, { drainTimeoutMs: 500 })
  bank.hooks.io = never
  const stuck = remote.send('charge', one, { timeoutMs: 60_000 })
  await bank.clock.advance(10)
  await bank.run(owner.stop())
  await bank.settle()
  expect(await bank.run(stuck)).toMatchObject({ status: 'not-executed', code: 'BUSY' })
  expect(await bank.run(remote.send('deposit', one))).toMatchObject({ version: 1 })
  expect(await bank.run(local.send('deposit', one))).toMatchObject({ code: 'CLOSING' })
})

test('a stop finishes the work under way, closes the log and leaves no timer', async () => {
  const { bank, node, alice, log } = await oneNode()
  bank.hooks.io = () => bank.sleep(500)
  const results = [alice.send('charge', one), alice.send('deposit', one)]
  await bank.all([node.stop(), node.stop()])
  expect(codesOf(await Promise.all(results))).toEqual(['OK', 'OK'])
  expect([log.isOpen, bank.clock.pendingTimers]).toEqual([false, 0])
  await expect(alice.read()).rejects.toMatchObject({ code: 'CLOSING' })
})

test('a stop that cannot drain withdraws what is undecided, and none of that commits later', async () => {
  const { bank, node, alice } = await oneNode({ drainTimeoutMs: 100, timeoutMs: 3_600_000 })
  const { promise, resolve } = Promise.withResolvers<void>()
  bank.hooks.io = () => promise
  const results = [alice.send('charge', one), alice.send('deposit', one)]
  await bank.run(node.stop())
  expect(codesOf(await Promise.all(results))).toEqual(['CLOSING', 'CLOSING'])
  expect([bank.decisions[0]!.signal.aborted, bank.clock.pendingTimers]).toEqual([true, 0])
  resolve()
  await bank.clock.advance(1000)
  expect(await bank.requestIds('alice')).toEqual(['opening'])
})

test.for([
  ['append', 'hangs', hang, 'UNKNOWN'],
  ['append', 'keeps failing', failBeforeCommit, 'UNKNOWN'],
  ['load', 'hangs', hang, 'CLOSING'],
  ['close', 'hangs', hang, 'OK'],
  ['close', 'fails', failBeforeCommit, 'OK'],
] as const)("a stop ends, and leaves no timer, when the log's %s %s", async ([method, , fault, code]) => {
  const { bank, node, log } = await oneNode({ drainTimeoutMs: 100, timeoutMs: 3_600_000 })
  log.inject(method, fault)
  const result = node.account('bob').send('deposit', one)
  await bank.clock.run(node.stop(), 10_000)
  expect([(await result).code, log.isOpen, bank.clock.pendingTimers]).toEqual([code, false, 0])
})

test('a stop withdraws a command whose schema never answers', async () => {
  const bank = new Bank()
  const custom = { '~standard': { version: 1, vendor: 'test', validate: never } } as const
  const aggregates = [{ ...bank.account, commands: { ...bank.account.commands, custom } }]
  const node = await bank.start({ aggregates, drainTimeoutMs: 100, timeoutMs: 3_600_000 })
  const result = node.account('alice').send('custom')
  await bank.run(node.stop())
  expect([(await result).code, bank.clock.pendingTimers]).toEqual(['CLOSING', 0])
})

test('a query that hangs after its lane has gone leaves no timer behind a stop', async () => {
  const { bank, node, alice, log } = await oneNode()
  log.inject('load', failBeforeCommit)
  log.inject('find', hang)
  expect(await bank.run(alice.send('charge', { amount: 1 }))).toMatchObject({ code: 'STORE_UNAVAILABLE' })
  await bank.run(node.stop())
  await bank.clock.advance(0)
  expect(bank.clock.pendingTimers).toBe(0)
})
