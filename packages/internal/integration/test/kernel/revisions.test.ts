import { expect, test } from 'vitest'
import { Bank, idOwnedBy, oneNode } from './testing/bank.ts'

const one = { amount: 1 }
const newerHistories = [
  ['revision 2', { revision: 2 }],
  ['the event "frozen"', { events: '[{"type":"frozen"}]' }],
  ['the event "constructor"', { events: '[{"type":"constructor"}]' }],
  ['a row of the kind "snapshot"', { kind: 'snapshot' }],
] as const

test.for(newerHistories)('a history with %s is OUTDATED, also behind a warm cache', async ([what, fields]) => {
  const { bank, alice } = await oneNode()
  await bank.depositElsewhere('alice', 1, fields)
  const outdated = { status: 'not-executed', code: 'OUTDATED', message: expect.stringContaining(what) }
  expect(await bank.all([alice.send('deposit', one), alice.send('charge', one)])).toMatchObject([outdated, outdated])
  await expect(bank.run(alice.read())).rejects.toMatchObject(outdated)
  expect(await bank.rows('alice')).toHaveLength(2)
})

test('an older owner refuses a newer command, and its sender runs it', async () => {
  const bank = new Bank()
  const newer = { ...bank.account, revision: 2 }
  const [owner, sender] = [await bank.start(), await bank.start({ aggregates: [newer] })]
  const id = idOwnedBy(owner)
  expect(await bank.run(sender.ref(newer, id).send('deposit', one))).toMatchObject({ code: 'OK' })
  expect(await bank.rows(id)).toMatchObject([{ revision: 2, writer: sender.id }])
})

test('a local command of a newer revision is OUTDATED', async () => {
  const { bank, node } = await oneNode()
  const result = await bank.run(node.ref({ ...bank.account, revision: 2 }, 'alice').send('deposit', one))
  expect(result).toMatchObject({ status: 'not-executed', code: 'OUTDATED' })
  expect(bank.decisions).toEqual([])
})

test('an owner that lacks a command or an event refuses the forward, and its sender runs it', async () => {
  const bank = new Bank()
  const { commands, events, decide } = bank.account
  const older = {
    ...bank.account,
    commands: { deposit: commands.deposit },
    events: { deposited: events.deposited },
    decide: { deposit: decide.deposit },
  }
  const [owner, sender] = [await bank.start({ aggregates: [older] }), await bank.start()]
  const ref = sender.account(idOwnedBy(owner))
  for (const type of ['deposit', 'withdraw', 'deposit'] as const) await bank.run(ref.send(type, one))
  expect((await bank.rows(ref.id)).map(({ writer }) => writer)).toEqual([owner.id, sender.id, sender.id])
})

test('an owner that has done the I/O before it meets a newer history does not invite the sender to do it again', async () => {
  const bank = new Bank()
  const [owner, sender] = [await bank.start(), await bank.start({ aggregates: [{ ...bank.account, revision: 2 }] })]
  bank.hooks.io = ({ id }) => bank.depositElsewhere(id, 1, { revision: 2 })
  expect(await bank.run(sender.account(idOwnedBy(owner)).send('charge', one))).toMatchObject({ code: 'CONTENDED' })
  expect(bank.decisions).toHaveLength(1)
})

test('a history that cannot be replayed fails its own aggregate only, which still repeats its answers', async () => {
  const { bank, node, alice } = await oneNode()
  await bank.depositElsewhere('alice', 1, { events: '[{"type":"deposited"}]' })
  const results = await bank.all([
    alice.send('deposit', one),
    alice.send('deposit', { amount: 10 }, { requestId: 'opening' }),
    node.account('bob').send('deposit', one),
  ])
  const message = expect.stringContaining('The history of bank.account "alice" cannot be replayed')
  expect(results).toMatchObject([{ code: 'FAILED', message }, { code: 'OK', duplicate: true }, { code: 'OK' }])
})
