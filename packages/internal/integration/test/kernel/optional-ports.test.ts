import { createNode, defineSchedule, verifyLog, type EventLog, type OptionalPorts } from '@wow/kernel'
import { expect, test } from 'vitest'
import { Follower } from '../subscriptions/testing/follower.ts'
import { alarmAggregate } from '../timers/testing/alarms.ts'
import { Bank, collect } from './testing/bank.ts'

function storeWith({ store: { leases, log } }: Bank, ...ports: (keyof OptionalPorts)[]) {
  const minimal: EventLog = {
    open: () => log.open(),
    append: (batch) => log.append(batch),
    load: (requests, limits) => log.load(requests, limits),
    find: (requests) => log.find(requests),
    close: () => log.close(),
  }
  return { leases, log: { ...minimal, ...Object.fromEntries(ports.map((port) => [port, log[port]])) } }
}

test('a log of five methods serves commands, duplicates, reads and outcomes', async () => {
  const bank = new Bank()
  const alice = (await bank.start({ store: storeWith(bank) })).account('alice')
  const deposit = () => bank.run(alice.send('deposit', { amount: 10 }, { requestId: 'opening' }))
  expect([await deposit(), await deposit()]).toMatchObject([{ duplicate: false }, { duplicate: true }])
  expect(await bank.run(alice.read())).toMatchObject({ state: { balance: 10 } })
  expect(await bank.run(alice.outcome('opening'))).toMatchObject({ status: 'committed' })
})

test('a call that needs a missing port names it', async () => {
  const bank = new Bank()
  const store = storeWith(bank)
  const node = await bank.start({ store })
  const alice = node.account('alice')
  expect(await bank.run(alice.erase())).toMatchObject({
    code: 'INVALID',
    message: expect.stringContaining('"erasure"'),
  })
  await expect(bank.run(collect(alice.history()))).rejects.toThrow('"history"')
  await expect(bank.run(collect(node.ids(bank.account)))).rejects.toThrow('"history"')
  await expect(verifyLog({ service: 'bank', store, aggregates: [bank.account] })).rejects.toThrow('"scanner"')
})

test('a node with a snapshotVersion does not start without the snapshots port', async () => {
  const bank = new Bank()
  const options = { store: storeWith(bank), aggregates: [{ ...bank.account, snapshotVersion: 1 }] }
  await expect(bank.start(options)).rejects.toThrow(
    `The snapshotVersion of bank.account needs the log's "snapshots" port`,
  )
})

test('timers and schedules need the timers port', async () => {
  const bank = new Bank()
  const { alarm } = alarmAggregate()
  const store = storeWith(bank)
  const ref = (await bank.start({ store, aggregates: [alarm] })).ref(alarm, 'a')
  expect(await bank.run(ref.send('do', { set: { wake: { afterMs: 1 } } }))).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('"timers" port'),
  })
  await expect(bank.run(ref.timers())).rejects.toThrow('"timers" port')
  const schedules = [defineSchedule({ name: 'nightly', cron: '@daily', run: () => {} })]
  await expect(bank.start({ store, schedules })).rejects.toThrow(`The schedule "nightly" needs the log's "timers" port`)
})

const FOR_SUBSCRIPTIONS = ['checkpoints', 'feed', 'history'] as const

test.for(FOR_SUBSCRIPTIONS)('a node with a subscription does not start without the %s port', async (missing) => {
  const bank = new Bank()
  const store = storeWith(bank, ...FOR_SUBSCRIPTIONS.filter((port) => port !== missing))
  await expect(bank.start({ store, subscriptions: [new Follower(bank).subscription] })).rejects.toThrow(
    `"${missing}" port`,
  )
})

test('a port that lacks a method is refused', async () => {
  const bank = new Bank()
  const { leases, log } = storeWith(bank)
  const store = { leases, log: { ...log, snapshots: { load: async () => [] } as never } }
  await expect(createNode({ ...bank.prepare().options, store })).rejects.toThrow(/snapshots.*load, save/)
})
