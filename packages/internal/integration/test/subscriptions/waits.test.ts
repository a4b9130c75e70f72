import { defineAggregate } from '@wow/kernel'
import { expect, test } from 'vitest'
import { never } from '../kernel/testing/account.ts'
import { Bank, idOwnedBy, times } from '../kernel/testing/bank.ts'
import { failBeforeCommit } from '../testing/store-faults.ts'
import { followed, Follower, one } from './testing/follower.ts'

const HANDLED = { status: 'committed', code: 'OK', handled: true }

test.for([0, 1])('a wait ends by a signal once the handler is done (owner %i)', async (owner) => {
  const { bank, follower, node, nodes, waitFor } = await followed({}, 2)
  follower.handle = () => bank.sleep(500)
  await bank.clock.advance(2000)
  node.log.inject('checkpoints.read', failBeforeCommit)
  const id = idOwnedBy(nodes[owner]!)
  const result = await bank.run(node.account(id).send('deposit', one, { requestId: 'r', waitFor }))
  expect(result).toEqual({ ...HANDLED, requestId: 'r', value: 1, version: 1, duplicate: false })
  expect([follower.versions(id), node.status().waits]).toEqual([[1], 0])
})

test('a wait whose signals are lost ends by the checkpoint', async () => {
  const bank = new Bank()
  const follower = new Follower(bank)
  const subscriptions = [follower.subscription]
  const mute = Object.assign(bank.network.channel(), { signal() {} })
  const [sender, owner] = [await bank.start({ subscriptions }), await bank.start({ subscriptions, channel: mute })]
  follower.handle = () => bank.sleep(700)
  const id = idOwnedBy(owner)
  expect(await bank.run(sender.account(id).send('deposit', one, { waitFor: subscriptions }))).toMatchObject(HANDLED)
  expect(follower.versions(id)).toEqual([1])
})

test('a degraded command is handled by the owner, and its wait ends', async () => {
  const { bank, follower, node, nodes, waitFor } = await followed({}, 2)
  const id = idOwnedBy(nodes[1]!)
  bank.network.cut({ from: node.address, to: nodes[1]!.address })
  await bank.run(node.account(id).read())
  expect(await bank.run(node.account(id).send('deposit', one, { waitFor, retry: true }))).toMatchObject(HANDLED)
  expect([await bank.rows(id), follower.versions(id)]).toMatchObject([[{ writer: node.id }], [1]])
})

test('a wait goes on when its partition moves to another node', async () => {
  const { bank, follower, node, nodes, waitFor } = await followed({ ordered: false }, 2)
  follower.handle = () => (follower.offered.length === 1 ? never() : undefined)
  const waited = node.account(idOwnedBy(nodes[1]!)).send('deposit', one, { waitFor, timeoutMs: 20_000 })
  await bank.clock.until(() => follower.offered.length === 1)
  expect(await bank.all([waited, nodes[1]!.stop()])).toMatchObject([HANDLED, undefined])
  expect(node.status().subscriptions[0]!.handledEvents).toBe(1)
})

test('a duplicate, and a command without events, wait for what came before', async () => {
  const { bank, follower, node, nodes, waitFor } = await followed({}, 2)
  follower.handle = () => bank.sleep(500)
  const account = node.account(idOwnedBy(nodes[1]!))
  const seen = async (sending: Promise<object>) => ({ ...(await sending), seen: follower.handled.length })
  await bank.run(account.send('deposit', one, { requestId: 'r' }))
  const repeat = () => seen(account.send('deposit', one, { requestId: 'r', waitFor }))
  const results = await bank.all([repeat(), seen(account.send('custom', null, { waitFor }))])
  expect([...results, await bank.run(repeat())]).toMatchObject(
    [true, false, true].map((duplicate) => ({ ...HANDLED, duplicate, seen: 1 })),
  )
})

test('a wait for two ends with the slower, and a timeout names it without failing the commit', async () => {
  const bank = new Bank()
  const [quick, slow] = [new Follower(bank), new Follower(bank, { name: 'slow' })]
  slow.handle = () => bank.sleep(1000)
  const node = await bank.start({ subscriptions: [quick.subscription, slow.subscription] })
  const send = (timeoutMs: number) =>
    bank.run(node.account('alice').send('deposit', one, { waitFor: ['follower', 'slow'], timeoutMs }))
  const startedAt = bank.clock.now()
  expect(await send(300)).toMatchObject({
    status: 'committed',
    version: 1,
    handled: false,
    reason: 'timeout',
    unhandled: ['slow'],
  })
  expect(bank.clock.now() - startedAt).toBeLessThanOrEqual(301)
  expect([await send(5000), slow.versions('alice')]).toMatchObject([HANDLED, [1, 2]])
})

test('a parked aggregate ends its waits, but not those for what was handled before', async () => {
  const { bank, follower, node, nodes, waitFor } = await followed({ maxAttempts: 2 }, 2)
  const id = idOwnedBy(nodes[1]!)
  const cure = follower.poison(id, 2)
  const send = (requestId: string) => bank.run(node.account(id).send('deposit', one, { requestId, waitFor }))
  const parked = {
    status: 'committed',
    handled: false,
    reason: 'parked',
    unhandled: ['follower'],
    error: 'cannot digest it',
  }
  expect([await send('a'), await send('b'), await send('c'), await send('a')]).toMatchObject([
    HANDLED,
    parked,
    parked,
    HANDLED,
  ])
  cure()
  await bank.run(node.subscription('follower').resume())
  expect(await send('c')).toMatchObject(HANDLED)
})

test('an abort or a stop ends the wait, and the command stays committed', async () => {
  const { bank, follower, node, waitFor } = await followed()
  follower.handle = never
  const aborter = new AbortController()
  const waits = [aborter.signal, undefined].map((signal) =>
    node.account('alice').send('deposit', one, { waitFor, signal, timeoutMs: 20_000 }),
  )
  await bank.clock.advance(100)
  aborter.abort()
  await bank.run(node.stop())
  expect(await bank.all(waits)).toMatchObject(
    ['aborted', 'closing'].map((reason) => ({ status: 'committed', handled: false, reason })),
  )
})

test('a command that does not commit does not wait, and shows nothing of the wait', async () => {
  const { bank, follower, node, waitFor } = await followed()
  follower.handle = never
  const result = await bank.clock.run(node.account('alice').send('withdraw', one, { waitFor }), 100)
  expect(Object.keys(result).sort()).toEqual([
    'code',
    'details',
    'duplicate',
    'message',
    'requestId',
    'status',
    'version',
  ])
})

test('open waits are bounded by maxInFlight', async () => {
  const bank = new Bank()
  const follower = new Follower(bank)
  follower.handle = never
  const node = await bank.start({ subscriptions: [follower.subscription], maxInFlight: 2 })
  const send = () => node.account('alice').send('deposit', one, { waitFor: ['follower'] })
  const open = times(2, send)
  await bank.clock.advance(100)
  expect(await bank.all([...open, send()])).toMatchObject([
    { reason: 'timeout' },
    { reason: 'timeout' },
    { code: 'BUSY' },
  ])
})

test.for([0, '5000', 5n])('a waited command with the timeoutMs %o is INVALID', async (timeoutMs) => {
  const bank = new Bank()
  const { subscription } = new Follower(bank)
  const node = await bank.start({ subscriptions: [subscription] })
  const options = { waitFor: [subscription], timeoutMs: timeoutMs as never }
  const result = await bank.run(node.account('alice').send('deposit', one, options))
  expect(result).toMatchObject({ code: 'INVALID', message: expect.stringContaining('timeoutMs') })
})

test('a wrong waitFor is INVALID before anything runs', async () => {
  const bank = new Bank()
  const other = defineAggregate({ ...bank.account, name: 'other' })
  const { subscription } = new Follower(bank, { aggregate: other })
  const node = await bank.start({ aggregates: [bank.account, other], subscriptions: [subscription] })
  const mistakes = [
    [[subscription], 'subscribes to bank.other, not to bank.account'],
    [[new Follower(bank, { name: 'absent' }).subscription], '"absent" is not among the subscriptions'],
    [[undefined], 'undefined is not among the subscriptions'],
    [subscription, 'must be an array'],
  ] as const
  for (const [waitFor, message] of mistakes) {
    const result = await bank.run(node.account('alice').send('deposit', one, { waitFor: waitFor as never }))
    expect(result).toMatchObject({ code: 'INVALID', message: expect.stringContaining(message) })
  }
  expect(bank.decisions).toEqual([])
})

test.for([0, 1])('after a rebuild through node %i, a duplicate waits until it is handled anew', async (index) => {
  const { bank, follower, nodes, waitFor } = await followed({ reset: (): unknown => follower.handled.splice(0) }, 2)
  const node = nodes[index]!
  await bank.clock.advance(10_000)
  const deposit = () => bank.run(node.account('alice').send('deposit', one, { requestId: 'once', waitFor }))
  await deposit()
  follower.handle = () => new Promise<void>((resolve) => bank.clock.setTimer(50, resolve))
  await bank.run(node.subscription('follower').rebuild())
  expect(await deposit()).toMatchObject({ duplicate: true, handled: true })
  expect(follower.versions('alice')).toEqual([1])
})
