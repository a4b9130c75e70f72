import { SilenceWatch } from '@wow/cluster-core/toolkit'
import { describe, expect, it } from 'vitest'
import { twoEnds } from './testing/two-ends.ts'
import { virtualClock } from './virtual-clock.ts'

describe('a silent peer', () => {
  it.each([0, 100, 260, 499, 510, 3333])('is noticed by an idle sender within 1.6 s (at %i ms)', async (atMs) => {
    const { clock, network, a, sendAll } = await twoEnds()
    await clock.advance(atMs)
    const heal = network.blackHole({ from: 'b' })
    await clock.until(() => !a.isConnected('b'), 1600)
    expect(await sendAll(1)).toEqual(['unsent after 0'])
    heal()
    await clock.until(() => a.isConnected('b'), 1100)
    expect(await sendAll(1)).toEqual(['OK after 2'])
  })

  it('fails those who wait for a place, while the sent forward keeps waiting', async () => {
    const { network, sendAll } = await twoEnds({}, { streams: 1, answerGraceMs: 4000 })
    network.blackHole()
    expect(await sendAll(2)).toEqual(['in doubt after 5000', 'unsent after 1498'])
  })

  it('fails a connect that hangs after a second, and the next at once', async () => {
    const { clock, network, open, send } = await twoEnds()
    const sender = open({})
    const heal = network.blackHole()
    await expect(clock.run(sender.connect('b'), 1000)).rejects.toMatchObject({ unsent: true })
    expect(await clock.run(send('r', sender))).toBe('unsent after 0')
    heal()
    await clock.until(() => sender.isConnected('b'), 1100)
  })

  it('is not one that is slow to answer forwards', async () => {
    const { owner, sendAll } = await twoEnds({}, { streams: 1, answerGraceMs: 60_000 })
    owner.workMs = 30_000
    expect(await sendAll(2)).toEqual(['OK after 30002', 'unsent after 30002'])
  })

  it('is not made by a stall of the node that watches', async () => {
    const clock = virtualClock()
    let [stalledMs, silences] = [0, 0]
    const watch = new SilenceWatch(
      { ...clock, now: () => clock.now() + stalledMs },
      {
        probe() {
          stalledMs += 60_000
          clock.setTimer(300, () => watch.heard())
        },
        fellSilent: () => silences++,
      },
    )
    watch.connecting()
    watch.heard()
    await clock.advance(10_000)
    expect([stalledMs > 0, silences]).toEqual([true, 0])
  })
})
