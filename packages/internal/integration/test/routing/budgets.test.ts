import { describe, expect, it } from 'vitest'
import { never, senderAndOwner } from '../testing/chat-cluster.ts'

const body = 'x'.repeat(1000)
const limits = [{ maxInFlight: 3 }, { maxInFlightBytes: 3500 }]

describe('overload', () => {
  it.each(limits.flatMap((limit) => [[limit, 'sender'] as const, [limit, 'owner'] as const]))(
    'past %j on the %s is BUSY, makes no second writer, and passes',
    async (limit, where) => {
      const pair = await (where === 'sender' ? senderAndOwner(limit) : senderAndOwner({}, limit))
      const { cluster, clock, sender, owner, command } = pair
      owner.execute = cluster.slow(100)
      for (let round = 0; round < 2; round++) {
        const results = await clock.run(
          Promise.all(Array.from({ length: 5 }, () => sender.api.route({ ...command, body }))),
        )
        expect(results.map((result) => result.code)).toEqual(['OK', 'OK', 'OK', 'BUSY', 'BUSY'])
      }
      expect(cluster.places()).toEqual(Array(6).fill('b held'))
    },
  )

  it('counts a node’s own commands and the forwards that it received apart', async () => {
    const { cluster, sender, owner, command } = await senderAndOwner({}, { maxInFlight: 1, execute: never })
    void sender.api.route(command)
    void owner.api.route(command)
    await cluster.advance(10)
    expect(owner.status().inFlight).toEqual({ sent: 1, received: 1 })
  })

  it('admits a command larger than the byte budget when nothing else is open', async () => {
    const { sender, command } = await senderAndOwner({ maxInFlightBytes: 10 }, { maxInFlightBytes: 10 })
    expect(await sender.send({ ...command, body })).toMatchObject({ value: 'b' })
  })

  it('gets back the places of commands whose execute never returns', async () => {
    const options = { execute: never, maxInFlight: 2 }
    const { cluster, sender, owner, command, ownCommand } = await senderAndOwner(options, options)
    for (const each of [command, ownCommand]) await sender.send(each, { timeoutMs: 100 })
    await cluster.advance(2100)
    for (const node of [sender, owner]) expect(node.status().inFlight).toEqual({ sent: 0, received: 0 })
    expect(sender.channel.reservations).toBe(0)
  })
})

it('a forward that its owner has no room to read is BUSY, and does not run beside the owner', async () => {
  const { cluster, sender, owner, command } = await senderAndOwner()
  owner.execute = () => ({ refused: 'BUSY' as never, message: 'No room' })
  expect(await sender.send(command)).toMatchObject({ status: 'not-executed', code: 'BUSY', message: 'No room' })
  expect(cluster.places()).toEqual(['b held'])
})
