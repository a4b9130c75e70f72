import { setTimeout } from 'node:timers/promises'
import { httpChannel, type HttpChannelOptions } from '@wow/channel-http'
import { createNode, type Store, type WowNode } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import type { Participant } from '../harness/participant.ts'
import { defineAccount } from './account.ts'
import { Deposits } from './deposits.ts'
import { check, type Deposit, type DurableConfig } from './work.ts'

export const COUNT_ROWS = 'SELECT CAST(count(*) AS integer) AS count FROM wow_log'

export async function openStore(
  database: string,
): Promise<{ store: Store; countRows(): Promise<number>; end(): Promise<void> }> {
  if (!database.startsWith('postgres:')) {
    // Loaded only here, so that they do not count in the memory of a node on PostgreSQL.
    const { DatabaseSync } = await import('node:sqlite')
    const { sqliteStore } = await import('@wow/store-sqlite')
    return {
      store: sqliteStore(database),
      countRows: async () => Number(new DatabaseSync(database).prepare(COUNT_ROWS).get()!.count),
      end: async () => {},
    }
  }
  const pool = new pg.Pool({ connectionString: database })
  return {
    store: postgresStore(pool),
    countRows: async () => (await pool.query(COUNT_ROWS)).rows[0].count,
    end: () => pool.end(),
  }
}

export async function untilSharing(node: WowNode, processes: number): Promise<void> {
  const isSharing = ({ settled, members } = node.status()): boolean => settled && members.length === processes
  while (!isSharing()) await setTimeout(20)
}

export async function start(
  config: DurableConfig & { channel?: HttpChannelOptions; maxCachedAggregates?: number },
): Promise<Participant> {
  const { work, index, processes } = config
  const account = defineAccount(work.stateBytes)
  const { store, countRows, end } = await openStore(config.database)
  const node = await createNode({
    service: 'bench',
    aggregates: [account],
    store,
    channel: httpChannel(config.channel),
    maxCachedAggregates: config.maxCachedAggregates,
  })
  const deposits = new Deposits(config)
  const type = work.operation === 'io' ? 'io' : work.operation === 'rejection' ? 'overdraw' : 'deposit'
  const send = ({ id, requestId, body }: Deposit) => node.ref(account, id).send(type, body, { requestId })
  const balanceOf = async (id: string): Promise<number> => (await node.ref(account, id).read()).state.balance
  let withoutRow = 0

  async function read(): Promise<void> {
    const { id, body } = deposits.next()
    const balance = await balanceOf(id)
    check(balance === body.amount, balance)
    withoutRow++
  }

  async function command(): Promise<void> {
    const result = await send(deposits.next())
    const duplicate = work.operation === 'duplicate'
    check(
      result.code === (type === 'overdraw' ? 'insufficient-funds' : 'OK') &&
        'duplicate' in result &&
        result.duplicate === duplicate,
      result,
    )
    if (duplicate) withoutRow++
  }

  return {
    async ready() {
      await untilSharing(node, processes)
      await deposits.open(send)
    },
    operation: work.operation === 'read' ? read : command,
    effects: async () => withoutRow + (index === 0 ? (await countRows()) - deposits.openings : 0),
    tally: () => deposits.tally(balanceOf),
    stop: () => node.stop().then(end),
  }
}
