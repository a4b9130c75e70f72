import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { echo, forward, type ChannelRig } from './channel-rig.ts'

export const signalChecks: Checks<ChannelRig> = {
  async 'a signal needs no connect first, and arrives as the JSON that it was when sent'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    const signal = { text: 'a\u0000\ud800\n é 🙂', at: new Date(0) }
    const json = JSON.stringify(signal)
    sender.signal(peer.address, signal)
    signal.text = 'changed'
    await expect.poll(() => peer.signals).toEqual([JSON.parse(json)])
    expect(peer.received).toEqual([])
  },

  async 'each signal of a burst arrives once'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    const numbers = Array.from({ length: 2000 }, (_, index) => index)
    for (const number of numbers) sender.signal(peer.address, { number, padding: 'é'.repeat(50) })
    await expect.poll(() => peer.signals.length).toBe(numbers.length)
    const arrived = peer.signals.map((signal) => (signal as { number: number }).number)
    expect(arrived.sort((a, b) => a - b)).toEqual(numbers)
  },

  async 'signals arrive while every place for forwards is taken'(rig) {
    const gate = Promise.withResolvers<void>()
    const peer = await rig.listener((sent) => gate.promise.then(() => echo(sent)))
    const sender = rig.sender({ places: 4 })
    const replies = Array.from({ length: 6 }, () => forward(sender, peer.address))
    await expect.poll(() => peer.received).toHaveLength(4)
    sender.signal(peer.address, { number: 1 })
    await expect.poll(() => peer.signals).toEqual([{ number: 1 }])
    expect(peer.received).toHaveLength(4)
    gate.resolve()
    for (const reply of await Promise.all(replies)) expect(reply).toHaveProperty('result.status', 'committed')
  },

  async 'a signal that cannot be delivered is dropped, and harms no other'(rig) {
    const [sender, closed, stranger] = [rig.sender(), rig.sender(), rig.sender({ service: 'another' })]
    const [peer, gone] = [await rig.listener(), await rig.listener()]
    await Promise.all([closed.close(0), gone.channel.close(0)])
    closed.signal(peer.address, { from: 'a closed channel' })
    stranger.signal(peer.address, { from: 'another service' })
    sender.signal(gone.address, { to: 'nobody' })
    sender.signal(peer.address, { notJson: 1n })
    await forward(stranger, peer.address)
    sender.signal(peer.address, { number: 1 })
    await expect.poll(() => peer.signals).toEqual([{ number: 1 }])
    expect(gone.signals).toEqual([])
  },
}
