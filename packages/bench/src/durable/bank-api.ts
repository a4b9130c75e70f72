// The bank example's HTTP API, served by one process and called by another. Behind it is a node, or one statement.
import { httpChannel } from '@wow/channel-http'
import { createNode, type WowNode } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import { account, bankApp } from 'bank'
import pg from 'pg'
import { Pool } from 'undici'
import type { Participant } from '../harness/participant.ts'
import { balanceOf, DEPOSIT, TABLES } from './one-statement.ts'
import { Deposits } from './deposits.ts'
import { check, type DurableConfig } from './work.ts'

type Config = DurableConfig & { readonly port: number; readonly byHand: boolean }

export function start(config: Config): Promise<Participant> {
  return config.index === 0 ? serve(config) : call(config)
}

async function serve(config: Config): Promise<Participant> {
  const { database, port, byHand } = config
  const pool = new pg.Pool({ connectionString: database })
  const node = await (byHand
    ? statementAsNode(pool)
    : createNode({ service: 'bank', aggregates: [account], store: postgresStore(pool), channel: httpChannel() }))
  const app = bankApp(node)
  await app.listen({ host: '127.0.0.1', port })
  return {
    effects: async () =>
      (await pool.query(`SELECT count(*)::int FROM ${byHand ? 'commands' : 'wow_log'}`)).rows[0].count,
    tally: () =>
      new Deposits(config).tally(async (id) =>
        byHand ? balanceOf(pool, id) : (await node.ref(account, id).read()).state.balance,
      ),
    stop: () =>
      app
        .close()
        .then(node.stop)
        .then(() => pool.end()),
  }
}

/** As much of a node as the API's deposit route uses. */
async function statementAsNode(pool: pg.Pool): Promise<WowNode> {
  await pool.query(TABLES)
  const ref = (_aggregate: unknown, id: string) => ({
    async send(_type: string, body: unknown, { requestId }: { requestId: string }) {
      const checked = account.commands.deposit.parse(body)
      const values = [id, checked.amount, requestId, JSON.stringify(checked)]
      const { rows } = await pool.query({ name: 'deposit', text: DEPOSIT, values })
      return { status: 'committed', code: 'OK', requestId, version: rows[0].version }
    },
  })
  return { ref, stop: async () => {} } as unknown as WowNode
}

async function call(config: Config): Promise<Participant> {
  const client = new Pool(`http://127.0.0.1:${config.port}`)
  const deposits = new Deposits(config)
  return {
    async operation() {
      const { id, requestId, body } = deposits.next()
      const headers = { 'content-type': 'application/json', 'idempotency-key': requestId }
      const response = await client.request({
        method: 'POST',
        path: `/accounts/${id}/deposit`,
        headers,
        body: JSON.stringify({ amount: body.amount }),
      })
      const result = (await response.body.json()) as { status: string }
      check(result.status === 'committed', result)
    },
    effects: () => 0,
    tally: async () => ({ sent: deposits.sent, held: 0 }),
    stop: () => client.close(),
  }
}
