import assert from 'node:assert/strict'
import { httpChannel } from '@wow/channel-http'
import { accept, createNode, defineAggregate, type Store } from '@wow/kernel'
import { z } from 'zod'
import { withTwoNodes } from './two-nodes.ts'

const counter = defineAggregate({
  context: 'counting',
  name: 'counter',
  initialState: () => 0,
  commands: { add: z.number() },
  events: { added: z.number() },
  evolve: (sum, { data }) => sum + data,
  decide: { add: (sum, data) => accept([{ type: 'added', data }], sum + data) },
})

export function countOnTwoNodes(store: () => Store): Promise<void> {
  return withTwoNodes(
    () =>
      createNode({
        service: 'counters',
        aggregates: [counter],
        store: store(),
        channel: httpChannel(),
        renewIntervalMs: 100,
      }),
    async (first, second, id) => {
      await first.ref(counter, id).send('add', 2)
      const result = await second.ref(counter, id).send('add', 3)
      assert(result.status === 'committed')
      assert.equal(result.value satisfies number, 5)
      // @ts-expect-error If the types had decayed to `any`, this would pass for an aggregate.
      assert.throws(() => first.ref({ name: 'unheard-of' }, id))
    },
  )
}
