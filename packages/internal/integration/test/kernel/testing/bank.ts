// Bank nodes on the memory network, the memory store and virtual time.
import { memoryNetwork, virtualClock } from '@wow/channel-memory'
import { partitionOf, type Notice } from '@wow/cluster-core'
import {
  createClient,
  createNode,
  type ClientOptions,
  type KernelOptions,
  type PartitionRow,
  type SomeAggregate,
  type WowNode,
} from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { testAccount } from './account.ts'
import { FlakyLog } from './flaky-log.ts'

export const PARTITIONS = 8
export const silent = { info() {}, warn() {}, error() {} }

export type BankNode = WowNode & {
  readonly log: FlakyLog
  readonly notices: Notice[]
  readonly account: (id: string) => AccountRef
}

type AccountRef = ReturnType<typeof accountRef>

function accountRef(node: WowNode, { account }: Bank, id: string) {
  return node.ref(account, id)
}

export class Bank {
  readonly clock = virtualClock()
  readonly network = memoryNetwork({ clock: this.clock, latencyMs: 1 })
  readonly store = memoryStore({ clock: this.clock })
  readonly #account = testAccount()
  readonly account = this.#account.aggregate
  readonly hooks = this.#account.hooks
  readonly decisions = this.#account.decisions
  #tokens = 1
  readonly #running = new Set<BankNode>()

  options(log: FlakyLog): KernelOptions {
    const { clock, account } = this
    const store = { leases: this.store.leases, log }
    const channel = this.network.channel()
    return { service: 'bank', aggregates: [account], partitions: PARTITIONS, store, channel, clock, logger: silent }
  }

  /** Starts a node, and does not wait for the partitions to move. */
  async join(options: Partial<KernelOptions> = {}): Promise<BankNode> {
    const log = new FlakyLog(this.store.log)
    const notices: Notice[] = []
    const observer = { notice: (notice: Notice) => notices.push(notice) }
    const node = await this.run(createNode({ ...this.options(log), observer, ...options }))
    const stop = () => (this.#running.delete(bankNode), node.stop())
    const bankNode: BankNode = { ...node, log, notices, stop, account: (id) => accountRef(node, this, id) }
    this.#running.add(bankNode)
    return bankNode
  }

  async start(options: Partial<KernelOptions> = {}): Promise<BankNode> {
    const node = await this.join(options)
    await this.settle()
    return node
  }

  client(options: Partial<ClientOptions> = {}) {
    const { partitions: _learnt, ...shared } = this.options(new FlakyLog(this.store.log))
    return this.run(createClient({ ...shared, ...options }))
  }

  async settle(): Promise<void> {
    await this.clock.until(() => {
      const statuses = [...this.#running].map((node) => node.status())
      const agreed = statuses.every(({ settled, members }) => settled && members.length === statuses.length)
      return agreed && statuses.flatMap(({ held }) => held.bank ?? []).length === PARTITIONS
    })
  }

  run<T>(work: Promise<T>): Promise<T> {
    return this.clock.run(work)
  }

  all<T extends readonly unknown[] | []>(work: T) {
    return this.run(Promise.all(work))
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.clock.setTimer(delayMs, resolve))
  }

  /** What the log holds for one id. */
  async rows(id: string, { name }: SomeAggregate = this.account): Promise<PartitionRow[]> {
    const requests = [{ partition: partitionOfId(id, name), afterOffset: 0 }]
    const limits = { maxRows: 100_000, maxBytes: 2 ** 30 }
    const [page] = await this.store.log.feed.read({ service: 'bank', context: 'bank' }, requests, limits)
    return page!.rows.filter((row) => row.id === id && row.aggregate === name)
  }

  async requestIds(id: string): Promise<string[]> {
    return (await this.rows(id)).map((row) => row.requestId)
  }

  /** Appends a deposit behind every node's back, as a degraded writer would. */
  async depositElsewhere(id: string, amount: number, fields: Partial<PartitionRow> = {}): Promise<void> {
    const { position = 0, version = 0, token: previousToken = 0 } = (await this.rows(id)).at(-1) ?? {}
    const stream = { service: 'bank', context: 'bank', aggregate: 'account', id, partition: partitionOfId(id) }
    const events = JSON.stringify([{ type: 'deposited', data: { amount } }])
    const keys = {
      position: position + 1,
      token: this.#tokens++,
      version: version + 1,
      requestId: `elsewhere-${position + 1}`,
    }
    const payload = { events, answer: '{"status":"committed"}', fingerprint: 'other', meta: null, trace: null }
    const row = { ...keys, ...payload, kind: 'command', revision: 1, type: 'deposit', time: 0, writer: 'other' }
    await this.store.log.append([{ stream, previousToken, rows: [{ ...row, ...fields }] }])
  }
}

export function partitionOfId(id: string, aggregate = 'account'): number {
  return partitionOf({ context: 'bank', aggregate, id }, PARTITIONS)
}

export function idOwnedBy(node: WowNode, aggregate = 'account'): string {
  const held = node.status().held.bank!
  return times(1000, (index) => `id-${index}`).find((id) => held.includes(partitionOfId(id, aggregate)))!
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index))
}

export function codesOf(results: readonly { code: string }[]): string[] {
  return results.map(({ code }) => code)
}

/** One node, whose `alice` has 10 in her cached account, from the request `opening`. */
export async function oneNode(options: Partial<KernelOptions> = {}) {
  const bank = new Bank()
  const node = await bank.start(options)
  const alice = node.account('alice')
  await bank.run(alice.send('deposit', { amount: 10 }, { requestId: 'opening' }))
  node.log.forgetCalls()
  bank.decisions.length = 0
  return { bank, node, alice, log: node.log }
}

/** Two settled nodes, and an id that `owner` owns. */
export async function twoNodes(senderOptions: Partial<KernelOptions> = {}, ownerOptions: Partial<KernelOptions> = {}) {
  const bank = new Bank()
  const sender = await bank.start(senderOptions)
  const owner = await bank.start(ownerOptions)
  const id = idOwnedBy(owner)
  return { bank, sender, owner, id, local: owner.account(id), remote: sender.account(id) }
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = []
  for await (const item of items) all.push(item)
  return all
}
