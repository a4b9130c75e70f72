import { defineAggregate } from '@wow/kernel'
import { given, testCluster } from '@wow/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { sleep } from '../testing/sleep.ts'
import { alarmAggregate, MINUTE, SECOND } from './testing/alarms.ts'

const range = (length: number) => Array.from({ length }, (_, index) => index)

/** Its `slow` timers take `slowMs`, or fail at their timeout if that comes first. */
async function mailer(slowMs: number) {
  const [slowNames, quickLateMs] = [[] as string[], [] as number[]]
  const mail = defineAggregate({
    context: 'post',
    name: 'mail',
    initialState: () => 0,
    commands: {
      set: z.object({ type: z.enum(['slow', 'quick']), names: z.array(z.int()), afterMs: z.int(), bytes: z.int() }),
      slow: z.string(),
      quick: z.string(),
    },
    events: {},
    evolve: (state) => state,
    decide: {
      set(_state, { type, names, afterMs, bytes }, { timers }) {
        for (const name of names) timers.set(`${name}`, type, 'x'.repeat(bytes), { afterMs: afterMs + name })
        return []
      },
      slow: {
        async io(_state, _body, { id, timer }) {
          await sleep(cluster.clock, slowMs)
          if (id === 'slow-0') slowNames.push(timer!.name)
          return []
        },
      },
      quick: (_state, _body, { timer }) => (quickLateMs.push(cluster.clock.wallNow() - timer!.dueAt), []),
    },
  })
  const cluster = await testCluster({ aggregates: [mail as never], nodes: 1 })
  onTestFinished(() => cluster.stop())
  const set = (id: string, type: 'slow' | 'quick', afterMs: number, names = [0], bytes = 0) =>
    cluster.nodes[0]!.ref(mail, id).send('set', { type, names, afterMs, bytes })
  return { cluster, set, slowNames, quickLateMs }
}

test.for([
  { aggregates: 3, bytes: 0 },
  { aggregates: 1, bytes: 9000 },
])(
  '$aggregates slow aggregates with 1,000 timers of $bytes bytes each hold up no other',
  async ({ aggregates, bytes }) => {
    const { cluster, set, slowNames, quickLateMs } = await mailer(500)
    for (const index of range(aggregates))
      await cluster.run(set(`slow-${index}`, 'slow', 5 * SECOND, range(1000), bytes))
    await cluster.run(set('quick', 'quick', 10 * SECOND))
    await cluster.advance(25 * SECOND)
    expect(quickLateMs).toEqual([expect.toSatisfy((lateMs) => lateMs < 100)])
    expect(slowNames.length).toBeGreaterThanOrEqual(38)
    expect(slowNames).toEqual(range(slowNames.length).map(String))
  },
)

test("the store's clock is read while the queue is full", async () => {
  const { cluster, set } = await mailer(9 * SECOND)
  await cluster.run(Promise.all(range(4000).map((index) => set(`slow-${index}`, 'slow', 5 * SECOND))))
  await cluster.advance(6 * SECOND)
  const reads = vi.spyOn(cluster.store.log.timers!, 'listByTime')
  await cluster.advance(5 * SECOND)
  expect(reads.mock.calls.length).toBeGreaterThanOrEqual(4)
})

test('the retries of timers that hang leave room for others', async () => {
  const { cluster, set, quickLateMs } = await mailer(11 * SECOND)
  await cluster.run(Promise.all(range(2000).map((index) => set(`slow-${index}`, 'slow', SECOND))))
  for (const index of range(5)) await cluster.run(set(`quick-${index}`, 'quick', (100 + index * 10) * SECOND))
  await cluster.advance(3 * MINUTE)
  expect(quickLateMs.map((lateMs) => lateMs < 100)).toEqual(range(5).map(() => true))
})

test('given fires timers that are due together in any order', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f']
  const set = Object.fromEntries(names.map((name) => [name, { afterMs: SECOND }]))
  const first = given(alarmAggregate().alarm).when('do', { set })
  const fired = names.reduceRight((run, name) => run.whenTimerFires(name) as typeof first, first)
  expect((await fired.happened()).state.map(({ name }) => name)).toEqual(names.toReversed())
})
