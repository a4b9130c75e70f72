// A reaction that sends one deposit for each event of another kind of aggregate.
import { defineAggregate, defineReaction, type WowNode } from '@wow/kernel'
import pg from 'pg'
import { check, depositSchema, repeat } from '../durable/work.ts'
import { until } from '../harness/until.ts'
import { account, startNode } from '../subscriptions/nodes.ts'
import { timeDrains, type DrainConfig, type Drainer } from './drainer.ts'

/** In the accounts' context, so the reaction also has to pass over the rows of its own deposits. */
const payer = defineAggregate({
  context: account.context,
  name: 'payer',
  initialState: () => ({}),
  commands: { pay: depositSchema },
  events: { paid: depositSchema },
  evolve: (state) => state,
  decide: { pay: (_state, data) => [{ type: 'paid', data }] },
})

export async function drainWow(config: DrainConfig & { readonly concurrency: number | undefined }): Promise<number[]> {
  const pool = new pg.Pool({ connectionString: config.database })
  const aggregates = [account, payer]
  let handled = 0
  const reaction = defineReaction({
    name: 'deposits',
    aggregate: payer,
    from: 'start',
    concurrency: config.concurrency,
    async handle({ id, data }, { ref }) {
      await ref(account, id).send('deposit', data)
      handled++
    },
  })
  let reader: Promise<WowNode> | undefined
  const drainer: Drainer = {
    async fill(deposits) {
      const node = await startNode(pool, [], aggregates)
      await repeat(deposits.length, 256, async (number) => {
        const { id, requestId, body } = deposits[number]!
        const result = await node.ref(payer, id).send('pay', body, { requestId })
        check(result.status === 'committed', result)
      })
      await node.stop()
    },
    async drain(jobs) {
      handled = 0
      const node = await startNode(pool, [reaction], aggregates)
      const isSaved = async (): Promise<boolean> => (await node.subscription(reaction).status()).lag === 0
      await until('the reaction has caught up', () => handled >= jobs && isSaved())
      return node.stop
    },
    async read(id) {
      const node = await (reader ??= startNode(pool, [], aggregates))
      const { state, version } = await node.ref(account, id).read()
      return { balance: state.balance, version }
    },
  }
  const rates = await timeDrains(drainer, pool, config)
  await (await reader)?.stop()
  await pool.end()
  return rates
}
