// The first process serves the routes over its node, and the second calls them.
import pg from 'pg'
import { Pool } from 'undici'
import { Deposits } from '../durable/deposits.ts'
import { check, type DurableConfig } from '../durable/work.ts'
import { COUNT_ROWS, untilSharing } from '../durable/wow.ts'
import type { Participant } from '../harness/participant.ts'
import { account, startNode } from '../subscriptions/nodes.ts'
import { serveFastify, serveGenerated, USER_HEADER } from './routes.ts'

export interface ApiConfig extends DurableConfig {
  readonly routes: 'generated' | 'fastify'
  readonly port: number
}

export function start(config: ApiConfig): Promise<Participant> {
  return config.index === 0 ? serve(config) : call(config)
}

async function serve(config: ApiConfig): Promise<Participant> {
  const pool = new pg.Pool({ connectionString: config.database })
  const node = await startNode(pool)
  const close = await (config.routes === 'generated' ? serveGenerated : serveFastify)(node, account, config.port)
  const deposits = new Deposits(config)
  await untilSharing(node, 1)
  await deposits.open(({ id, requestId, body }) => node.ref(account, id).send('deposit', body, { requestId }))
  return {
    effects: async () => (await pool.query(COUNT_ROWS)).rows[0].count - deposits.openings,
    tally: () => deposits.tally(async (id) => (await node.ref(account, id).read()).state.balance),
    async stop() {
      await close()
      await node.stop()
      await pool.end()
    },
  }
}

async function call(config: ApiConfig): Promise<Participant> {
  const client = new Pool(`http://127.0.0.1:${config.port}`)
  const deposits = new Deposits(config)
  let reads = 0

  async function post(): Promise<void> {
    const { id, requestId, body } = deposits.next()
    const headers = { [USER_HEADER]: 'alice', 'content-type': 'application/json', 'idempotency-key': requestId }
    const path = `/account/${id}/deposit`
    const response = await client.request({ method: 'POST', path, headers, body: JSON.stringify(body) })
    const answer = (await response.body.json()) as { outcome: string; requestId: string; duplicate: boolean }
    check(answer.outcome === 'committed' && answer.requestId.endsWith(`:${requestId}`) && !answer.duplicate, answer)
  }

  async function get(): Promise<void> {
    const { id, body } = deposits.next()
    const response = await client.request({
      method: 'GET',
      path: `/account/${id}`,
      headers: { [USER_HEADER]: 'alice' },
    })
    const answer = (await response.body.json()) as { version: number; view: { balance: number } }
    check(answer.version === 1 && answer.view.balance === body.amount, answer)
    reads++
  }

  return {
    operation: config.work.operation === 'read' ? get : post,
    effects: () => reads,
    tally: async () => ({ sent: deposits.sent, held: 0 }),
    stop: () => client.close(),
  }
}
