// A node that takes deposits, with one subscription, an onlooker, or neither.
import { setTimeout as sleep } from 'node:timers/promises'
import { httpChannel } from '@wow/channel-http'
import { partitionOf } from '@wow/cluster-core'
import { createNode } from '@wow/kernel'
import { postgresStore } from '@wow/store-postgres'
import pg from 'pg'
import { Deposits } from '../durable/deposits.ts'
import { check, type DurableConfig } from '../durable/work.ts'
import { COUNT_ROWS, untilSharing } from '../durable/wow.ts'
import type { Participant } from '../harness/participant.ts'
import { openOnlooker, type OnlookerKind } from '../observing/onlookers.ts'
import { lagOf, plainFollower, transactionFollower, untilCaughtUp, type HandlerKind } from './follower.ts'
import { account, PARTITIONS } from './nodes.ts'

export interface Following {
  /** Default: no subscription. */
  readonly handler?: HandlerKind
  /** Default: true. */
  readonly ordered?: boolean
  /** Default: none. One console is enough to watch all nodes. */
  readonly onlooker?: OnlookerKind
  /** Each command waits for the subscription. Default: false. */
  readonly waits?: boolean
  /** One node alone sends, and only to accounts that another owns. Default: false. */
  readonly allForwarded?: boolean
  /** With `allForwarded`, which node runs the ordered subscription. That decides who sends. Default: the first node sends. */
  readonly runsOn?: 'sender' | 'owner'
}

/** Ample for an ordered subscription to move to the node that joined last. */
const PLACEMENT_MS = 1000

export async function start(config: DurableConfig & Following): Promise<Participant> {
  const { index, processes, handler, ordered = true, waits, allForwarded, runsOn } = config
  const pool = new pg.Pool({ connectionString: config.database })
  const follower =
    handler &&
    (handler === 'plain'
      ? plainFollower(account, { ordered })
      : await transactionFollower(account, pool, index, { ordered }))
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
  let isWorker = false
  let held = new Set<number>()
  const isElsewhere = (id: string): boolean =>
    !held.has(partitionOf({ context: account.context, aggregate: account.name, id }, PARTITIONS))

  async function operation(): Promise<void> {
    const { id, requestId, body } = deposits.next(allForwarded ? isElsewhere : undefined)
    commandsSent++
    const result = await node.ref(account, id).send('deposit', body, { requestId, waitFor })
    check(result.status === 'committed' && !result.duplicate && (!waits || result.handled === true), result)
  }

  const participant: Participant = {
    async ready() {
      await untilSharing(node, processes)
      await onlooker?.watch?.(node)
      held = new Set(node.status().held[account.context])
      if (follower && ordered) await sleep(PLACEMENT_MS)
      isWorker = node.status().subscriptions.some(({ partitions }) => partitions > 0)
      const isSender = runsOn ? isWorker === (runsOn === 'sender') : index === 0
      if (isSender || !allForwarded) participant.operation = operation
    },
    // An ordered subscription's node may not know of another's newest rows. Summed over the nodes, this counts them too.
    lag: () => (follower && ordered ? commandsSent - follower.events() : lagOf(node)),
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
      if (runsOn) check(isWorker === follower!.events() > 0, 'the subscription moved to another node')
      await onlooker?.stop(commandsSent)
      await node.stop()
      await pool.end()
    },
  }
  return participant
}
