// A node that takes deposits, with one subscription, an onlooker, or neither.
import { httpChannel } from '@wow/channel-http'
import { partitionOf } from '@wow/cluster-core'
import { createNode } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import { defineAccount } from '../durable/account.ts'
import { Deposits } from '../durable/deposits.ts'
import { check, type DurableConfig } from '../durable/work.ts'
import { COUNT_ROWS, untilSharing } from '../durable/wow.ts'
import type { Participant } from '../harness/participant.ts'
import { openOnlooker, type OnlookerKind } from '../watching/onlookers.ts'
import { lagOf, plainFollower, transactionFollower, untilCaughtUp, type HandlerKind } from './follower.ts'

export interface Following {
  /** Default: no subscription. */
  readonly handler?: HandlerKind
  /** Default: none. One console is enough to watch all nodes. */
  readonly onlooker?: OnlookerKind
  /** Each command waits for the subscription. Default: false. */
  readonly waits?: boolean
  /** The first node alone sends, and only to accounts that another owns. Default: false. */
  readonly allForwarded?: boolean
}

const PARTITIONS = 256
const account = defineAccount(0)

export async function start(config: DurableConfig & Following): Promise<Participant> {
  const { index, processes, handler, waits, allForwarded } = config
  const pool = new pg.Pool({ connectionString: config.database })
  const follower =
    handler && (handler === 'plain' ? plainFollower(account) : await transactionFollower(account, pool, index))
  const subscriptions = follower ? [follower.subscription] : []
  const onlooker = await openOnlooker(config.onlooker, index)
  const node = await createNode({
    service: 'bench',
    partitions: PARTITIONS,
    aggregates: [account],
    subscriptions,
    store: postgresStore(pool),
    channel: httpChannel(),
    observer: onlooker?.observer,
  })
  const deposits = new Deposits(config)
  const waitFor = waits ? subscriptions : undefined
  let commandsSent = 0
  let held = new Set<number>()
  const isElsewhere = (id: string): boolean =>
    !held.has(partitionOf({ context: account.context, aggregate: account.name, id }, PARTITIONS))

  async function operation(): Promise<void> {
    const { id, requestId, body } = deposits.next(allForwarded ? isElsewhere : undefined)
    commandsSent++
    const result = await node.ref(account, id).send('deposit', body, { requestId, waitFor })
    check(result.status === 'committed' && !result.duplicate && (!waits || result.handled === true), result)
  }

  return {
    async ready() {
      await untilSharing(node, processes)
      await onlooker?.watch?.(node)
      held = new Set(node.status().held[account.context])
    },
    ...(allForwarded && index > 0 ? {} : { operation }),
    lag: () => lagOf(node),
    // With a subscription, what counts is what reached its handler.
    async effects() {
      if (follower) return untilCaughtUp(node, follower).then(follower.events)
      return index === 0 ? (await pool.query(COUNT_ROWS)).rows[0].count : 0
    },
    tally: async () =>
      follower
        ? { sent: deposits.sent, held: await follower.amount() }
        : deposits.tally(async (id) => (await node.ref(account, id).read()).state.balance),
    async stop() {
      await onlooker?.stop(commandsSent)
      await node.stop()
      await pool.end()
    },
  }
}
