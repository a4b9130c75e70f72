import { expect, test } from 'vitest'
import type { MemoryNetwork, MemoryNetworkOptions } from './memory-network.ts'
import { twoEnds } from './testing/two-ends.ts'

/** `signal` sends numbers, and says which arrived and when, such as `0 after 1`. */
async function signalling(options?: MemoryNetworkOptions) {
  const ends = await twoEnds(options)
  async function signal(count = 1): Promise<string[]> {
    const start = ends.clock.now()
    for (let number = 0; number < count; number++) ends.a.signal('b', { number })
    await ends.clock.advance(100)
    return ends.owner.signals.splice(0).map(({ signal, at }) => `${signal.number} after ${at - start}`)
  }
  return { ...ends, signal }
}

test('a signal takes the latency and the delay of its link', async () => {
  const { network, signal } = await signalling()
  network.delay(20, { from: 'a' })
  expect(await signal()).toEqual(['0 after 21'])
})

test.each<[string, (network: MemoryNetwork) => () => void]>([
  ['drop', (network) => network.drop('before-delivery')],
  ['cut', (network) => network.cut()],
  ['blackHole', (network) => network.blackHole()],
  ['dropSignals', (network) => network.dropSignals()],
])('%s loses signals until it is healed', async (_, breakIt) => {
  const { network, signal } = await signalling()
  const heal = breakIt(network)
  expect(await signal()).toEqual([])
  heal()
  expect(await signal()).toEqual(['0 after 1'])
})

test('dropSignals lets forwards pass, and counts only signals', async () => {
  const { network, signal, sendAll } = await signalling()
  network.dropSignals({ times: 1 })
  expect(await sendAll(1)).toEqual(['OK after 2'])
  expect(await signal(2)).toEqual(['1 after 1'])
})

test('a signal does not use up a fault that is counted in forwards', async () => {
  const { network, signal, sendAll } = await signalling()
  network.drop('before-delivery', { times: 1 })
  expect(await signal()).toEqual(['0 after 1'])
  expect(await sendAll(1)).toEqual(['in doubt after 1100'])
})

test('the seed decides which signals arrive, and when', async () => {
  async function run(seed: number) {
    const { network, signal } = await signalling({ seed, jitterMs: 10 })
    network.dropSignals({ probability: 0.5 })
    return signal(30)
  }
  expect(await run(1)).toEqual(await run(1))
  expect(await run(1)).not.toEqual(await run(2))
})
