import { seededRandom } from '@wow/channel-memory'
import type { SendResult } from '@wow/kernel'
import { expect, test } from 'vitest'
import { fail } from './testing/account.ts'
import { Bank, times } from './testing/bank.ts'
import { failAfterCommit, failBeforeCommit, failUnchanged, hang, type Fault } from '../testing/store-faults.ts'

const IDS = ['ann', 'bo', 'cy']

test.for(times(8, (index) => index + 1))(
  'every answer agrees with the log under mixed faults (seed %i)',
  async (seed) => {
    const random = seededRandom(seed)
    const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)]!
    const bank = new Bank()
    const options = { maxInFlightPerPeer: 2, storeTimeoutMs: 200, laneCapacity: 20, drainTimeoutMs: 50 }
    const nodes = [await bank.start(options), await bank.start(options), await bank.start(options)]
    const slow: Fault = (proceed) => bank.sleep(random() * 20).then(proceed)
    const late: Fault = (proceed) => (void bank.sleep(random() * 1000).then(proceed), failBeforeCommit(proceed))
    const faults = [...times(25, () => slow), late, late, hang, failUnchanged, failBeforeCommit, failAfterCommit]
    for (const { log } of nodes)
      for (const method of ['append', 'load', 'find'] as const) log.inject(method, (proceed) => pick(faults)(proceed))
    bank.network.reset('after-delivery', { probability: 0.03 })
    bank.hooks.io = () => bank.sleep(random() * 30)
    bank.hooks.decide = ({ balance }) => (balance % 2 ? fail(new Error('odd')) : [])

    const commands = times(250, (index) => ({
      id: pick(IDS),
      requestId: `request-${index}`,
      type: pick(['deposit', 'withdraw', 'withdraw', 'charge', 'custom'] as const),
      results: [] as SendResult[],
    }))
    const attempts = times(500, async () => {
      await bank.sleep(random() * 4000)
      const { id, requestId, type, results } = pick(commands)
      const caller = new AbortController()
      if (random() < 0.1) void bank.sleep(random() * 50).then(() => caller.abort())
      const sendOptions = { requestId, timeoutMs: pick([30, 300, 3000]), signal: caller.signal }
      results.push(await pick(nodes).account(id).send(type, { amount: 1 }, sendOptions))
    })
    await bank.all([...attempts, bank.sleep(2000).then(nodes[0]!.stop)])
    await bank.clock.advance(10_000)
    expect(nodes.map((node) => node.status().activeAggregates)).toEqual([0, 0, 0])

    const rows = (await Promise.all(IDS.map((id) => bank.rows(id)))).flat()
    expect(rows.length).toBeGreaterThan(50)
    for (const { requestId, results } of commands) {
      const row = rows.find((candidate) => candidate.requestId === requestId)
      const decided = results.filter(({ status }) => status === 'committed' || status === 'rejected')
      for (const result of decided) expect(result).toMatchObject({ ...JSON.parse(row!.answer!), version: row!.version })
      expect(decided.filter((result) => 'duplicate' in result && !result.duplicate).length).toBeLessThan(2)
      const mayBeLogged = results.some(
        (result) => result.status === 'unknown' || ('duplicate' in result && !result.duplicate),
      )
      expect(row === undefined || mayBeLogged, `${requestId} is logged, and no answer allows that`).toBe(true)
    }
    for (const id of IDS) {
      let balance = 0
      for (const { type, answer } of await bank.rows(id)) {
        const { status, value } = JSON.parse(answer!)
        const allowed = { deposit: true, charge: true, withdraw: balance > 0, custom: balance % 2 === 0 }[type]
        expect(status).toBe(allowed ? 'committed' : 'rejected')
        expect(value).toBe(type === 'deposit' || type === 'charge' ? ++balance : undefined)
        if (type === 'withdraw' && allowed) balance--
      }
    }
  },
)
