import { DatabaseSync } from 'node:sqlite'
import { setTimeout } from 'node:timers/promises'
import { httpChannel, type HttpChannelOptions } from '@wow/channel-http'
import { createNode, type Store } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import { sqliteStore } from '@wow/store-sqlite'
import pg from 'pg'
import type { Participant } from '../harness/participant.ts'
import { defineAccount } from './account.ts'
import { check, Deposits, OPENING_AMOUNT, type Deposit, type DurableConfig } from './work.ts'

export function openStore(database: string): { store: Store; countRows(): Promise<number>; end(): Promise<void> } {
  const count = 'SELECT CAST(count(*) AS integer) AS count FROM wow_log'
  if (!database.startsWith('postgres:')) {
    return {
      store: sqliteStore(database),
      countRows: async () => Number(new DatabaseSync(database).prepare(count).get()!.count),
      end: async () => {},
    }
  }
  const pool = new pg.Pool({ connectionString: database })
  return {
    store: postgresStore(pool),
    countRows: async () => (await pool.query(count)).rows[0].count,
    end: () => pool.end(),
  }
}

export async function start(config: DurableConfig & { channel?: HttpChannelOptions }): Promise<Participant> {
  const { work, index, processes } = config
  const account = defineAccount(work.stateBytes)
  const { store, countRows, end } = openStore(config.database)
  const node = await createNode({
    service: 'bench',
    aggregates: [account],
    store,
    channel: httpChannel(config.channel),
  })
  const deposits = new Deposits(config)
  const type = work.operation === 'io' ? 'io' : work.operation === 'rejection' ? 'overdraw' : 'deposit'
  const send = ({ id, requestId, body }: Deposit) => node.ref(account, id).send(type, body, { requestId })
  let withoutRow = 0

  async function read(): Promise<void> {
    const { state } = await node.ref(account, deposits.next().id).read()
    check(state.balance === OPENING_AMOUNT, state)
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
      const isSharing = ({ settled, members } = node.status()): boolean => settled && members.length === processes
      while (!isSharing()) await setTimeout(20)
      await Promise.all(deposits.openings().map(send))
    },
    operation: work.operation === 'read' ? read : command,
    effects: async () => withoutRow + (index === 0 ? (await countRows()) - deposits.openings().length : 0),
    stop: () => node.stop().then(end),
  }
}
