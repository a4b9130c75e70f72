// The entry point of a process with a node or a client, which writes, watches or both.
import { httpChannel } from '@wow/channel-http'
import { partitionOf } from '@wow/cluster-core'
import { createClient, createNode, type EventLog, type WowClient, type WowNode } from '@wow/kernel'
import { defineAccount, type Account } from '../durable/account.ts'
import { check, repeat } from '../durable/work.ts'
import { openStore, untilSharing } from '../durable/wow.ts'
import { drive } from '../harness/drive.ts'
import { QueryCounter } from '../harness/query-counter.ts'
import { answerCalls } from '../harness/remote.ts'
import { until } from '../harness/until.ts'
import { NOTE } from '../subscriptions/backlog.ts'
import { PARTITIONS } from '../subscriptions/nodes.ts'
import type { WritingCalls } from './commits.ts'
import { serveGenerated } from './routes.ts'
import { now, type Commit } from './timeline.ts'
import { Watchers, type WatchingCalls } from './watchers.ts'

export interface WowConfig {
  readonly database: string
  /** A `degrading` node may have one forward open to a peer, and fills that place before each deposit. */
  readonly role?: 'node' | 'client' | 'degrading'
  readonly stateBytes?: number
}

export interface Footprint {
  readonly queries: number
  readonly heapMb: number
  readonly residentMb: number
}

export interface WowCalls extends WritingCalls, WatchingCalls {
  start(config: WowConfig): Promise<void>
  untilSharing(nodes: number): Promise<void>
  /** Those of the accounts that this node owns. */
  owned(ids: readonly string[]): string[]
  depositToEach(ids: readonly string[]): Promise<void>
  /** Opens a watcher for each entry, and waits for their first states. */
  watch(ids: readonly string[]): Promise<void>
  followEvents(id: string): void
  serveApi(port: number): Promise<void>
  unwatch(): Promise<void>
  /** Counts the queries for so long, and then collects the garbage. */
  weighIdle(durationMs: number): Promise<Footprint>
  stop(): Promise<void>
}

const counter = new QueryCounter()
const watchers = new Watchers()
const commits: Commit[] = []
let running: { caller: WowNode | WowClient; account: Account; config: WowConfig; end(): Promise<void> }
let closeApi: (() => Promise<void>) | undefined
let deposits = 0

answerCalls<WowCalls>({
  async start(config) {
    const account = defineAccount(config.stateBytes ?? 0)
    const { store, end } = await openStore(config.database)
    noteCommits(store.log)
    const options = { service: 'bench', aggregates: [account], store, channel: httpChannel() }
    const caller = await (config.role === 'client'
      ? createClient(options)
      : createNode(config.role === 'degrading' ? { ...options, maxInFlightPerPeer: 1 } : options))
    running = { caller, account, config, end }
  },
  untilSharing: (nodes) => untilSharing(running.caller as WowNode, nodes),
  owned(ids) {
    const { context, name: aggregate } = running.account
    const held = new Set((running.caller as WowNode).status().held[context])
    return ids.filter((id) => held.has(partitionOf({ context, aggregate, id }, PARTITIONS)))
  },
  depositToEach: (ids) => repeat(ids.length, 256, (index) => deposit(ids[index]!)),
  deposit: ({ ids, load }) => drive(() => deposit(ids[deposits++ % ids.length]!), load),
  takeCommits: () => commits.splice(0),
  watch(ids) {
    const { caller, account } = running
    const entries = account.initialState().entries.length
    for (const id of ids) {
      watchers.add(id, caller.ref(account, id).watch(), ({ state, version }) => {
        if (state.balance !== version || state.entries.length !== entries) check(false, { id, state, version })
        return version
      })
    }
    return watchers.untilAllHaveState()
  },
  followEvents(id) {
    watchers.add(id, running.caller.ref(running.account, id).events(), (event, previous) => {
      check(event.version === previous + 1 && event.data.amount === 1, event)
      return event.version
    })
  },
  async serveApi(port) {
    closeApi = await serveGenerated(running.caller, running.account, port)
  },
  catchUp: watchers.catchUp,
  async unwatch() {
    await watchers.close()
    await until('no watcher is left', () => running.caller.status().watchers === 0)
  },
  async weighIdle(durationMs) {
    const queries = await counter.rateOver(durationMs)
    gc!()
    const { heapUsed, rss } = process.memoryUsage()
    return { queries, heapMb: heapUsed / 1e6, residentMb: rss / 1e6 }
  },
  async stop() {
    await closeApi?.()
    await running.caller.stop()
    await running.end()
  },
})

async function deposit(id: string): Promise<void> {
  const ref = running.caller.ref(running.account, id)
  const forward = running.config.role === 'degrading' ? ref.read() : undefined
  const result = await ref.send('deposit', { amount: 1, note: NOTE })
  check(result.status === 'committed', result)
  if (forward) await forward
}

/** Where the store answers, since watchers may be told before the caller is. */
function noteCommits(log: EventLog): void {
  const append = log.append.bind(log)
  log.append = async (batch) => {
    const startedAt = now()
    const outcomes = await append(batch)
    const at = now()
    for (const [index, { stream, rows }] of batch.entries()) {
      if (outcomes[index] === 'conflict') continue
      commits.push({ id: stream.id, first: rows[0]!.version, last: rows.at(-1)!.version, startedAt, at })
    }
    return outcomes
  }
}
