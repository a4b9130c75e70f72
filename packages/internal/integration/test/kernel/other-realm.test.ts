import { runInNewContext } from 'node:vm'
import { defineAggregate, verifyLog } from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { given, testCluster } from '@wow/testkit'
import { expect, test } from 'vitest'
import { z } from 'zod'

/** Its objects and arrays have other prototypes than ours, as those of `structuredClone` have under Jest. */
const cloneInOtherRealm: <Value>(value: Value) => Value = runInNewContext(
  '(value) => JSON.parse(JSON.stringify(value))',
)

const ROWS_FOR_A_SNAPSHOT = 512

const shelf = defineAggregate({
  context: 'library',
  name: 'shelf',
  snapshotVersion: 1,
  retention: { keepMs: 86_400_000, summaryEvents: ['counted'] },
  initialState: () => ({ books: [] as { title: string }[], labels: ['fiction'] }),
  commands: { add: z.string(), count: z.undefined() },
  events: { added: z.string(), counted: z.array(z.object({ title: z.string() })) },
  evolve(state, event) {
    if (event.type === 'counted') return { ...state, books: event.data }
    const next = cloneInOtherRealm(state)
    next.books.push({ title: event.data })
    return next
  },
  decide: {
    add: (_state, title) => [{ type: 'added', data: title }],
    count: ({ books }) => [{ type: 'counted', data: [...books] }],
  },
})

test('a summary event rebuilds a state from another realm', async () => {
  const { result } = await given(shelf, [{ type: 'added', data: 'Emma' }])
    .when('count')
    .happened()
  expect(result).toMatchObject({ status: 'committed' })
})

test('verifyLog finds the snapshot of a state from another realm equal to its replay', async () => {
  const store = memoryStore()
  const cluster = await testCluster({ service: 'library', aggregates: [shelf], store })
  const ref = cluster.nodes[0]!.ref(shelf, 'a')
  await cluster.run(Promise.all(Array.from({ length: ROWS_FOR_A_SNAPSHOT }, () => ref.send('add', 'Emma'))))
  await cluster.advance(5000)
  await cluster.stop()
  expect(await verifyLog({ service: 'library', aggregates: [shelf], store })).toMatchObject({ problems: [] })
})
