// A cluster of kernel nodes that serve bank accounts.
import { partitionOf, type Notice } from '@wow/cluster-core'
import { createClient, createNode } from '@wow/kernel'
import type { ClientOptions, KernelOptions, SomeAggregate, StoredRow, WowNode } from '@wow/kernel'
import type { TestNode } from '@wow/testkit'
import { testCaller, VirtualCluster, type Machine } from '../../testing/harness.ts'
import { sleep } from '../../testing/sleep.ts'
import { testAccount } from './account.ts'
import { LogSpy } from './log-spy.ts'

export const PARTITIONS = 8
export const silent = { info() {}, warn() {}, error() {} }

export type BankNode = TestNode & {
  readonly log: LogSpy
  readonly notices: Notice[]
  readonly account: (id: string) => AccountRef
}

type AccountRef = ReturnType<typeof accountRef>

function accountRef(node: WowNode, { account }: Bank, id: string) {
  return node.ref(account, id)
}

export class Bank extends VirtualCluster<BankNode, never> {
  readonly #account = testAccount()
  readonly account = this.#account.aggregate
  readonly hooks = this.#account.hooks
  readonly decisions = this.#account.decisions
  #tokens = 1
  #machines = 0

  constructor() {
    // Calls to the store take no time, so that tests can tell exactly which commands share a batch.
    super({ seed: 2, partitions: PARTITIONS, network: { latencyMs: 1, jitterMs: 0 }, travel: async () => {} })
  }

  /** A new machine, and the options for a node on it. */
  prepare(): { machine: Machine; log: LogSpy; options: KernelOptions } {
    const machine = this.createMachine(`bank-${++this.#machines}`)
    const { process } = machine
    const linked = machine.storeLink.to(this.store)
    const log = new LogSpy(linked.log, this.clock, process)
    const options = {
      service: 'bank',
      aggregates: [this.account],
      partitions: PARTITIONS,
      store: { leases: linked.leases, log: log.port },
      channel: process.attach(machine.channel),
      clock: process,
      logger: silent,
    }
    return { machine, log, options }
  }

  /** Starts a node, and does not wait for the partitions to move. */
  async join(ownOptions: Partial<KernelOptions> = {}): Promise<BankNode> {
    const { machine, log, options } = this.prepare()
    const notices: Notice[] = []
    const observer = { notice: (notice: Notice) => notices.push(notice) }
    const real = await this.run(createNode({ ...options, observer, ...ownOptions }))
    const node = testCaller(machine, { ...real, log, notices, account: (id: string) => accountRef(real, this, id) })
    this.nodes.push(node)
    return node
  }

  async start(options: Partial<KernelOptions> = {}): Promise<BankNode> {
    const node = await this.join(options)
    await this.settle()
    return node
  }

  client(options: Partial<ClientOptions> = {}) {
    const { partitions: _learnt, ...shared } = this.prepare().options
    return this.run(createClient({ ...shared, ...options }))
  }

  async settle(): Promise<void> {
    await this.clock.until(() => this.settled)
  }

  all<T extends readonly unknown[] | []>(work: T) {
    return this.run(Promise.all(work))
  }

  sleep(delayMs: number): Promise<void> {
    return sleep(this.clock, delayMs)
  }

  /** What the log holds for one id. */
  async rows(id: string, { name }: SomeAggregate = this.account): Promise<StoredRow[]> {
    const stream = { service: 'bank', context: 'bank', aggregate: name, id }
    const page = await this.store.log.history.read(
      { stream, afterPosition: 0 },
      { maxRows: 100_000, maxBytes: 2 ** 30 },
    )
    return [...page.rows]
  }

  async requestIds(id: string): Promise<string[]> {
    return (await this.rows(id)).map((row) => row.requestId)
  }

  /** Appends a deposit behind every node's back, as a degraded writer would. */
  async depositElsewhere(id: string, amount: number, fields: Partial<StoredRow> = {}): Promise<void> {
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
    const row = {
      ...keys,
      ...payload,
      kind: 'command',
      revision: 1,
      type: 'deposit',
      time: 0,
      writer: 'other',
      cause: null,
      timers: null,
    }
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
