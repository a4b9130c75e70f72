import { systemClock } from '@wow/cluster-core'
import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { echo, forward, outgoing, type ChannelRig } from './channel-rig.ts'

export const reservationChecks: Checks<ChannelRig> = {
  async 'places are given in order of arrival, and a wait for one can be abandoned'(rig) {
    const [sender, peer] = [rig.sender({ places: 1 }), await rig.listener()]
    await sender.connect(peer.address)
    const [first, second, third, fourth] = [1, 2, 3, 4].map(() => sender.reserve(peer.address))
    const granted: string[] = []
    for (const [name, { turn }] of Object.entries({ second: second!, third: third!, fourth: fourth! })) {
      void turn!.then(() => granted.push(name))
    }
    second!.release()
    await first!.send(outgoing())
    await third!.turn
    expect(granted).toEqual(['third'])
    third!.release()
    await fourth!.turn
    expect(granted).toEqual(['third', 'fourth'])
    fourth!.release()
  },

  async 'no more forwards are open than there are places, and none of the places leaks'(rig) {
    let open = 0
    let mostOpen = 0
    const peer = await rig.listener(async (sent) => {
      mostOpen = Math.max(mostOpen, ++open)
      await new Promise<void>((resolve) => systemClock.defer(resolve))
      open--
      return echo(sent)
    })
    const sender = rig.sender({ places: 3 })
    const bodies = Array.from({ length: 200 }, (_, index) => index)
    const replies = await Promise.all(bodies.map((body) => forward(sender, peer.address, { body })))
    expect(replies).toMatchObject(bodies.map((value) => ({ result: { value } })))
    expect(mostOpen).toBeLessThanOrEqual(3)
    const again = [1, 2, 3, 4].map(() => sender.reserve(peer.address))
    expect(again.map(({ turn }) => turn === undefined)).toEqual([true, true, true, false])
    for (const reservation of again.reverse()) reservation.release()
  },

  async 'an answer after the deadline, but within the grace, is the reply'(rig) {
    const gate = Promise.withResolvers<void>()
    const peer = await rig.listener((sent) => gate.promise.then(() => echo(sent)))
    const reply = forward(rig.sender(), peer.address, { timeoutMs: 500 })
    await expect.poll(() => peer.received).toHaveLength(1)
    const deadline = systemClock.now() + 500
    await expect.poll(() => systemClock.now() > deadline, { timeout: 5000 }).toBe(true)
    gate.resolve()
    expect(await reply).toMatchObject({ result: { status: 'committed' } })
  },

  async 'an unanswered forward is in doubt after the grace, and gives up its place'(rig) {
    const peer = await rig.listener((sent) => (sent.command.body === 'hang' ? new Promise(() => {}) : echo(sent)))
    const sender = rig.sender({ places: 1, answerGraceMs: 50 })
    expect(await forward(sender, peer.address, { body: 'hang', timeoutMs: 500 })).toBe('in doubt')
    expect(await forward(sender, peer.address, { body: 'next' })).toMatchObject({ result: { value: 'next' } })
  },
}
