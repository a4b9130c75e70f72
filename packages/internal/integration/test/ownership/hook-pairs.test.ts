import { expect, it } from 'vitest'
import { ChatCluster } from '../testing/chat-cluster.ts'

/** A lone node gives its upper half to a second one. */
const MOVING = 15

/** A lone node whose first call of one hook for `MOVING` runs until the test ends it. */
async function withSlowHook(slow: 'acquire' | 'release') {
  const cluster = new ChatCluster()
  const events: string[] = []
  const { promise, resolve: finish, reject: fail } = Promise.withResolvers<void>()
  const hook = (name: string) => async (lease: { partition: number; epoch: number; lost?: boolean }) => {
    if (lease.partition !== MOVING) return
    events.push(`${name} ${lease.epoch}${lease.lost ? ' lost' : ''}`)
    if (name !== slow || lease.epoch > 1) return
    await promise
    events.push('returns')
  }
  const node = await cluster.start({ onAcquire: hook('acquire'), onRelease: hook('release') })
  const handOff = async () => {
    const taker = await cluster.start()
    await cluster.until(() => taker.held().includes(MOVING))
    return taker
  }
  const loseLeases = async () => {
    const heal = node.leases.fail()
    await cluster.advance(20_000)
    heal()
    await cluster.advance(3000)
  }
  return { cluster, node, events, finish, fail, handOff, loseLeases }
}

it.each(['a hand-off', 'a stop'])('an onAcquire that outlasts %s gets its onRelease when it returns', async (end) => {
  const { cluster, node, events, finish, handOff } = await withSlowHook('acquire')
  await (end === 'a stop' ? cluster.clock.run(node.stop(), 11_000) : handOff())
  expect(events).toEqual(['acquire 1'])
  finish()
  await cluster.advance(10)
  expect(events).toEqual(['acquire 1', 'returns', 'release 1 lost'])
})

it('a partition that is lost and acquired again, twice, waits for the first onAcquire and its onRelease', async () => {
  const { cluster, node, events, finish, loseLeases } = await withSlowHook('acquire')
  await loseLeases()
  await loseLeases()
  expect(node.status()).toMatchObject({ ready: false, problems: [expect.stringMatching(/rooms\/15.*earlier lease/)] })
  finish()
  await cluster.settle()
  await cluster.clock.run(node.stop())
  expect(events).toEqual(['acquire 1', 'returns', 'release 1 lost', 'acquire 3', 'release 3'])
})

it('a partition that comes back waits for an onRelease that outlasted the hand-off', async () => {
  const { cluster, events, finish, handOff } = await withSlowHook('release')
  await cluster.clock.run((await handOff()).stop())
  await cluster.advance(3000)
  finish()
  await cluster.settle()
  expect(events).toEqual(['acquire 1', 'release 1', 'returns', 'acquire 3'])
})

it('a late onAcquire that throws gets no onRelease, and lets the next one start', async () => {
  const { cluster, events, fail, loseLeases } = await withSlowHook('acquire')
  await loseLeases()
  expect(events).toEqual(['acquire 1'])
  fail(new Error('no state'))
  await cluster.settle()
  expect(events).toEqual(['acquire 1', 'acquire 2'])
})

it('a late onRelease that throws is reported', async () => {
  const { cluster, node, fail, handOff } = await withSlowHook('release')
  await handOff()
  fail(new Error('no flush'))
  await cluster.advance(10)
  expect(node.log).toMatchObject([{ kind: 'hook-failed', message: expect.stringContaining('no flush') }])
})
