// One node with the default options, whose accounts have timers.
import { httpChannel } from '@wow/channel-http'
import { createNode, type EventLog, type SendResult, type WowNode } from '@wow/kernel'
import { check, repeat, type Deposit } from '../durable/work.ts'
import { openStore, untilSharing } from '../durable/wow.ts'
import type { ReadAccount } from '../queues/expected-accounts.ts'
import { PARTITIONS } from '../subscriptions/nodes.ts'
import { defineTimerAccount, type TimerAccount } from './account.ts'
import type { Firings } from './firings.ts'
import type { DueDeposit } from './rounds.ts'

const SERVICE = 'bench'
const SET_AT_ONCE = 4000
const MAX_IN_FLIGHT = 256

export class TimerNode {
  /** Gets the timers that fire from now on. */
  firings: Firings | undefined
  readonly #database: string
  /** By request id, the time of each timer that is decided and has yet to commit. */
  readonly #decided = new Map<string, number>()
  readonly #account: TimerAccount = defineTimerAccount((requestId, dueAt) => {
    this.firings?.noteStart(dueAt)
    this.#decided.set(requestId, dueAt)
  })
  #running: { node: WowNode; log: EventLog; end(): Promise<void> } | undefined

  /** `database` is a PostgreSQL URL, or for SQLite a path. */
  constructor(database: string) {
    this.#database = database
  }

  get #node(): WowNode {
    return this.#running!.node
  }

  /** Resolves once it holds every partition. After `stop`, it starts another node, whose cache is empty. */
  async start(): Promise<void> {
    const { store, end } = await openStore(this.#database)
    this.#watchCommits(store.log)
    const node = await createNode({ service: SERVICE, aggregates: [this.#account], store, channel: httpChannel() })
    this.#running = { node, log: store.log, end }
    await untilSharing(node, 1)
  }

  stop(): Promise<void> {
    return this.#node.stop().then(this.#running!.end)
  }

  deposit({ id, requestId, body }: Deposit): Promise<SendResult> {
    return this.#node.ref(this.#account, id).send('deposit', body, { requestId })
  }

  /** With one command for each account. */
  async setTimers(deposits: readonly DueDeposit[]): Promise<void> {
    const accounts = [...Map.groupBy(deposits, ({ id }) => id)]
    const inFlight = Math.min(Math.ceil((SET_AT_ONCE * accounts.length) / deposits.length), MAX_IN_FLIGHT)
    await repeat(accounts.length, inFlight, async (index) => {
      const [id, own] = accounts[index]!
      const timers = own.map(({ requestId, dueAt, body }) => ({ name: requestId, dueAt, body }))
      const result = await this.#node.ref(this.#account, id).send('schedule', timers, { retry: true })
      check(result.status === 'committed', result)
    })
  }

  readonly read: ReadAccount = async (id) => {
    const { state, version } = await this.#node.ref(this.#account, id).read()
    return { balance: state.balance, version }
  }

  async countPending(): Promise<number> {
    const partitions = Array.from({ length: PARTITIONS }, (_, partition) => partition)
    const scope = { service: SERVICE, contexts: [{ context: this.#account.context, partitions }] }
    const limits = { maxCount: 2 ** 30, maxFailures: 1 }
    const { overdue, failing } = await this.#running!.log.timers!.summarize(scope, Number.MAX_SAFE_INTEGER, limits)
    return overdue + failing
  }

  /** No caller waits for a timer's command, so its commit is seen where the store answers. */
  #watchCommits(log: EventLog): void {
    const append = log.append.bind(log)
    log.append = async (batch) => {
      const outcomes = await append(batch)
      if (this.#decided.size === 0) return outcomes
      for (const [index, { rows }] of batch.entries()) {
        if (outcomes[index] !== 'conflict') for (const { requestId } of rows) this.#noteCommit(requestId)
      }
      return outcomes
    }
  }

  #noteCommit(requestId: string): void {
    const dueAt = this.#decided.get(requestId)
    if (dueAt === undefined) return
    this.#decided.delete(requestId)
    this.firings?.noteCommit(dueAt)
  }
}
