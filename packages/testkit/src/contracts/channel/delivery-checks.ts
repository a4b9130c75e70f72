import type { Reply } from '@wow/cluster-core'
import { expect } from 'vitest'
import type { Checks } from '../checks.ts'
import { echo, forward, MAX_FORWARD_BYTES, type ChannelRig } from './channel-rig.ts'

export const deliveryChecks: Checks<ChannelRig> = {
  async 'connecting runs nothing on the peer'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    expect(sender.isConnected(peer.address)).toBe(false)
    await Promise.all([sender.connect(peer.address), sender.connect(peer.address)])
    expect(sender.isConnected(peer.address)).toBe(true)
    expect(peer.received).toEqual([])
  },

  async 'any text and a large body go there and back unchanged'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    const odd = JSON.parse('{"__proto__":"a\\u0000\\ud800\\n\\u2028 é 🙂"}')
    for (const body of [odd, '🙂'.repeat(250_000)]) {
      const reply = await forward(sender, peer.address, { body })
      expect(JSON.stringify((reply as Reply).result)).toBe(
        JSON.stringify({ status: 'committed', code: 'OK', requestId: 'request', value: body }),
      )
    }
  },

  async 'the receiver learns how much time is left'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    await forward(sender, peer.address, { timeoutMs: 20_000 })
    expect(peer.received[0]!.timeoutMs).toBeGreaterThan(0)
    expect(peer.received[0]!.timeoutMs).toBeLessThanOrEqual(20_000)
  },

  async 'extra fields reach the receiver, and only with the forward that carried them'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    const wait = { node: 'a\n🙂', wait: 1 }
    await forward(sender, peer.address, { fieldsJson: `"wait":${JSON.stringify(wait)},` })
    await forward(sender, peer.address)
    expect(peer.received.map((sent) => sent.wait)).toEqual([wait, undefined])
  },

  async 'a refusal is passed on as a reply, even if its name is unknown'(rig) {
    const peer = await rig.listener(() => ({ refused: 'FROM_THE_FUTURE' }))
    expect(await forward(rig.sender(), peer.address)).toEqual({ refused: 'FROM_THE_FUTURE' })
  },

  async 'a forward that is too large is refused, and harms no other'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    const bodies = ['before', 'x'.repeat(MAX_FORWARD_BYTES), 'after']
    const replies = await Promise.all(bodies.map((body) => forward(sender, peer.address, { body })))
    expect(replies).toMatchObject([
      { result: { value: 'before' } },
      { refused: 'TOO_LARGE' },
      { result: { value: 'after' } },
    ])
  },

  async 'a slow forward holds up no other'(rig) {
    const slow = Promise.withResolvers<void>()
    const peer = await rig.listener((sent) =>
      sent.command.body === 'slow' ? slow.promise.then(() => echo(sent)) : echo(sent),
    )
    const sender = rig.sender()
    const first = forward(sender, peer.address, { body: 'slow' })
    expect(await forward(sender, peer.address, { body: 'quick' })).toMatchObject({ result: { value: 'quick' } })
    slow.resolve()
    expect(await first).toMatchObject({ result: { value: 'slow' } })
  },

  async 'a forward past its deadline is unsent'(rig) {
    const [sender, peer] = [rig.sender(), await rig.listener()]
    expect(await forward(sender, peer.address, { requestId: 'late', timeoutMs: -1 })).toBe('unsent')
    await forward(sender, peer.address, { requestId: 'in time' })
    expect(peer.received.map(({ command }) => command.requestId)).toEqual(['in time'])
  },

  async 'a peer of another service runs nothing, and the sender knows it'(rig) {
    const peer = await rig.listener()
    expect(await forward(rig.sender({ service: 'another' }), peer.address)).toBe('unsent')
    expect(peer.received).toEqual([])
  },

  async 'a forward to a peer that has gone is unsent'(rig) {
    const peer = await rig.listener()
    await peer.channel.close(0)
    expect(await forward(rig.sender(), peer.address)).toBe('unsent')
  },

  async 'a graceful close answers what it has read, and leaves no forward in doubt'(rig) {
    const gate = Promise.withResolvers<void>()
    const peer = await rig.listener((sent) => gate.promise.then(() => echo(sent)))
    const sender = rig.sender()
    const replies = Array.from({ length: 40 }, (_, index) => forward(sender, peer.address, { requestId: `r${index}` }))
    await expect.poll(() => peer.received.length).toBeGreaterThan(0)
    const closed = peer.channel.close(10_000)
    gate.resolve()
    const outcomes = await Promise.all(replies)
    await closed
    expect(outcomes).not.toContain('in doubt')
    expect(outcomes.filter((outcome) => outcome !== 'unsent')).toHaveLength(peer.received.length)
  },

  async 'a forward that a close cuts off is in doubt'(rig) {
    const peer = await rig.listener(() => new Promise(() => {}))
    const reply = forward(rig.sender(), peer.address)
    await expect.poll(() => peer.received).toHaveLength(1)
    await peer.channel.close(0)
    expect(await reply).toBe('in doubt')
  },
}
