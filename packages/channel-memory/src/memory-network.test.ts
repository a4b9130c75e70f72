import { describe, expect, it } from 'vitest'
import { memoryNetwork, type MemoryNetwork } from './memory-network.ts'
import { twoEnds } from './testing/two-ends.ts'

describe('a fault', () => {
  it.each<[string, string, number, (network: MemoryNetwork) => () => void]>([
    ['delay both ways', 'OK after 102', 1, (network) => network.delay(50)],
    ['delay one way', 'OK after 52', 1, (network) => network.delay(50, { from: 'b' })],
    ['delay past the grace', 'in doubt after 1100', 1, (network) => network.delay(600)],
    ['drop before delivery', 'in doubt after 1100', 0, (network) => network.drop('before-delivery')],
    ['drop after delivery', 'in doubt after 1100', 1, (network) => network.drop('after-delivery', { from: 'a' })],
    ['reset before delivery', 'in doubt after 2', 0, (network) => network.reset('before-delivery')],
    ['reset after delivery', 'in doubt after 2', 1, (network) => network.reset('after-delivery', { to: 'b' })],
    ['cut', 'unsent after 2', 0, (network) => network.cut({ from: 'a', to: 'b' })],
    ['black hole on the way there', 'in doubt after 1100', 0, (network) => network.blackHole({ to: 'b' })],
    ['black hole on the way back', 'in doubt after 1100', 1, (network) => network.blackHole({ to: 'a' })],
    ['no streams', 'unsent after 1000', 0, (network) => network.capStreams(0)],
    ['cut the other way', 'OK after 2', 1, (network) => network.cut({ from: 'b', to: 'a' })],
    ['drop on another link', 'OK after 2', 1, (network) => network.drop('before-delivery', { to: 'c' })],
  ])('%s: %s, with %i delivered, until it is healed', async (_name, end, delivered, harm) => {
    const { network, a, owner, sendAll } = await twoEnds()
    const heal = harm(network)
    expect(await sendAll(1)).toEqual([end])
    expect([owner.received.length, a.reservations]).toEqual([delivered, 0])
    heal()
    expect(await sendAll(1)).toEqual([expect.stringMatching(/^OK after [24]$/)])
  })

  it('that cuts a link leaves the forwards under way in doubt', async () => {
    const { clock, network, a, owner, sendAll } = await twoEnds()
    owner.workMs = 50
    clock.setTimer(10, () => network.cut())
    expect(await sendAll(1)).toEqual(['in doubt after 10'])
    expect(a.isConnected('b')).toBe(false)
  })

  it('that caps streams makes the forwards above the cap try again', async () => {
    const { clock, network, owner, sendAll } = await twoEnds()
    owner.workMs = 50
    network.capStreams(2)
    let receivedEarly = 0
    clock.setTimer(40, () => (receivedEarly = owner.received.length))
    expect(await sendAll(5)).toEqual(Array(5).fill(expect.stringMatching(/^OK/)))
    expect([receivedEarly, owner.received.length]).toEqual([2, 5])
  })

  it('heals by itself after the given number of hits, or with all the others', async () => {
    const { network, sendAll } = await twoEnds()
    network.reset('before-delivery', { times: 2 })
    expect(await sendAll(3)).toEqual(['in doubt after 2', 'in doubt after 2', 'OK after 2'])
    network.blackHole()
    network.delay(5)
    network.healAll()
    expect(await sendAll(1)).toEqual(['OK after 2'])
  })

  it('hits by chance, and jitter reorders, the same way for the same seed', async () => {
    async function run(seed: number) {
      const { network, owner, sendAll } = await twoEnds({ seed, jitterMs: 10 })
      network.drop('before-delivery', { probability: 0.25 })
      return { ends: await sendAll(400), order: owner.received.map(({ command }) => Number(command.requestId)) }
    }
    const first = await run(1)
    expect(Math.abs(first.order.length - 300)).toBeLessThan(35)
    expect(first.order).not.toEqual(first.order.toSorted((x, y) => x - y))
    expect(await run(1)).toEqual(first)
    expect(await run(2)).not.toEqual(first)
  })
})

describe('a mistake is named', () => {
  it.each<[string, (network: MemoryNetwork) => unknown]>([
    ['memoryNetwork: unknown option "latency"', () => memoryNetwork({ latency: 1 } as never)],
    ['memoryNetwork: seed must be an integer', () => memoryNetwork({ seed: 0.5 })],
    ['channel: streams must be an integer of at least 1', (network) => network.channel({ streams: 0 })],
    ['delay: delayMs must be', (network) => network.delay(NaN)],
    ['drop: the moment must be', (network) => network.drop('before' as never)],
    ['reset: probability must be', (network) => network.reset('after-delivery', { probability: 50 })],
    ['cut: unknown option "form"', (network) => network.cut({ form: 'a' } as never)],
    ['blackHole: to must be an address', (network) => network.blackHole({ to: network.channel() as never })],
    ['capStreams: streams must be', (network) => network.capStreams(-1)],
  ])('%s', (message, make) => {
    expect(() => make(memoryNetwork())).toThrow(message)
  })
})
