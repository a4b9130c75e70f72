import { defineReaction, defineSubscription, type Subscription, type SubscriptionDefinition } from '@wow/kernel'
import { expect, test } from 'vitest'
import { defineWorkload, simulateCluster } from './index.ts'
import { jar } from './testing/jar.ts'

const own = { name: 'own', aggregate: jar, from: 'start' } as const

const simulate = (
  seed: number,
  parts: Pick<SubscriptionDefinition<typeof jar.events>, 'handle' | 'reset' | 'ordered'>,
) => run(seed, [defineSubscription({ ...own, ...parts })])

/** `logged` has each jar's coins as the log gives them. */
async function run(seed: number, subscriptions: Subscription[]) {
  const logged = new Map<string, number>()
  const workload = defineWorkload(jar, {
    command: (dice) => ({ type: 'put', body: dice.between(1, 9) }),
    invariants: { noted: ({ coins }, { id }) => void (coins > 0 && logged.set(id, coins)) },
  })
  return { ...(await simulateCluster({ seed, workloads: [workload], subscriptions })), logged }
}

test('a model that is written in the transaction equals the log, through faults and rebuilds', async () => {
  let rebuilds = 0
  for (let seed = 1; seed <= 15; seed++) {
    const model = new Map<string, number>()
    const { violations, logged, coverage } = await simulate(seed, {
      ordered: seed % 3 > 0,
      handle: (events, { transaction }) =>
        transaction(() => events.forEach(({ id, data }) => model.set(id, (model.get(id) ?? 0) + data))),
      reset: () => model.clear(),
    })
    expect(violations).toEqual([])
    expect(model).toEqual(logged)
    rebuilds += coverage.subscriptions.rebuilt ?? 0
  }
  expect(rebuilds).toBeGreaterThan(0)
})

test('a reaction that goes by its idempotencyKey has each effect once, though events come again', async () => {
  let repeats = 0
  for (let seed = 1; seed <= 10; seed++) {
    const [keys, paid] = [new Set<string>(), new Map<string, number>()]
    const reaction = defineReaction({
      ...own,
      handle({ id, data }, { idempotencyKey }) {
        if (keys.has(idempotencyKey)) return void repeats++
        keys.add(idempotencyKey)
        paid.set(id, (paid.get(id) ?? 0) + data)
      },
    })
    const { violations, logged } = await run(seed, [reaction])
    expect(violations).toEqual([])
    expect(paid).toEqual(logged)
  }
  expect(repeats).toBeGreaterThan(0)
})

test('a handler that never gets past an event does not pass, and its error is shown', async () => {
  const { violations } = await simulate(1, {
    handle(events) {
      if (events.some(({ version }) => version === 2)) throw new Error('cannot digest it')
    },
  })
  expect(violations[0]).toEqual({ kind: 'no-progress', message: expect.stringContaining('cannot digest it') })
  expect(violations.map(({ kind }) => kind)).toContain('skipped')
})

test('a reaction whose body changes with each delivery does not pass', async () => {
  let calls = 0
  const { violations } = await simulate(1, {
    async handle(events, { ref }) {
      const cause = events.find(({ id }) => id !== 'tips')
      if (cause === undefined) return
      await ref(jar, 'tips').send('put', ++calls, { cause })
      throw new Error('crashed afterwards')
    },
  })
  expect(violations[0]).toEqual({ kind: 'no-progress', message: expect.stringContaining('same body each time') })
})
