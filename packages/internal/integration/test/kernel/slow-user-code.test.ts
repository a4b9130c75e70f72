import { defineAggregate } from '@wow/kernel'
import { expect, test } from 'vitest'
import { z } from 'zod'
import { Bank, codesOf, times } from './testing/bank.ts'

const WORK_MS = 14

/** User code that takes `WORK_MS` on the node's clock. The node records how much of it ran in one turn of the event loop. */
async function slowNode() {
  const bank = new Bank()
  const work = { totalMs: 0, inTurnMs: 0, longestTurnMs: 0 }
  function compute() {
    if (work.inTurnMs === 0) bank.clock.defer(() => (work.inTurnMs = 0))
    work.totalMs += WORK_MS
    work.longestTurnMs = Math.max(work.longestTurnMs, (work.inTurnMs += WORK_MS))
  }
  const report = defineAggregate({
    context: 'bank',
    name: 'report',
    initialState: () => 0,
    commands: { decideSlowly: z.any(), evolveSlowly: z.any(), withIo: z.any() },
    events: { made: z.boolean() },
    evolve: (count, { data: isSlow }) => (isSlow && compute(), count + 1),
    decide: {
      decideSlowly: () => (compute(), [{ type: 'made', data: false }]),
      evolveSlowly: () => [{ type: 'made', data: true }],
      withIo: { io: async () => (compute(), [{ type: 'made', data: false }]) },
    },
  })
  const clock = { ...bank.clock, now: () => bank.clock.now() + work.totalMs }
  const node = await bank.start({
    aggregates: [report],
    clock,
    timeoutMs: 60_000,
    leaseTtlMs: 60_000,
    storeTimeoutMs: 60_000,
  })
  return { bank, work, report: (id: string) => node.ref(report, id) }
}

test.for([
  ['decideSlowly', 1],
  ['decideSlowly', 100],
  ['evolveSlowly', 1],
  ['withIo', 100],
] as const)('many slow commands (%s) on %i aggregates let the event loop turn', async ([type, aggregates]) => {
  const { bank, work, report } = await slowNode()
  const results = await bank.all(times(500, (index) => report(`id-${index % aggregates}`).send(type)))
  expect(new Set(codesOf(results))).toEqual(new Set(['OK']))
  expect(work.totalMs).toBe(500 * WORK_MS)
  expect(work.longestTurnMs).toBeLessThanOrEqual(3 * WORK_MS)
})

test('the replay of a long history with a slow evolve lets the event loop turn', async () => {
  const { bank, work, report } = await slowNode()
  await bank.all(times(200, () => report('a').send('evolveSlowly')))
  expect(await bank.run(report('a').read({ version: 200 }))).toEqual({ state: 200, version: 200 })
  expect(work.longestTurnMs).toBeLessThanOrEqual(3 * WORK_MS)
})
