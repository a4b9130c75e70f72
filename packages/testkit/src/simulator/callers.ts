// The simulated users of a cluster. They send, read, give up and retry, and write down what they were told.
import { ResultCodes, type Reply } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import {
  ReadError,
  type ReadOptions,
  type SendOptions,
  type SendResult,
  type SomeAggregate,
  type Subscription,
} from '@wow/kernel'
import type { TestCluster } from '../cluster/test-cluster.ts'
import type { TestNode } from '../cluster/test-node.ts'
import type { DecisionRecord, ReadRecord, SendRecord, Target } from '../history/history.ts'
import type { Journal } from './journal.ts'
import type { PlannedCall } from './plan.ts'

interface AnyRef {
  send(type: string, body: unknown, options: SendOptions): Promise<SendResult>
  read(options: ReadOptions): Promise<{ state: unknown; version: number }>
}

export type OpenSend = { -readonly [Field in keyof SendRecord]: SendRecord[Field] } & { decisions: DecisionRecord[] }

interface OpenCall {
  readonly node: TestNode
  readonly name: string
  readonly dueAt: number
}

const MAX_FOLLOW_UPS = 3

export class Callers {
  /** A send's index is its `meta.send`, which leads from a decide or a row back to it. */
  readonly sends: OpenSend[] = []
  readonly reads: ReadRecord[] = []
  readonly #open = new Set<OpenCall>()
  readonly #versions = new Map<string, number>()
  #scheduled = 0
  #requests = 0

  constructor(
    private readonly cluster: TestCluster,
    private readonly journal: Journal,
    private readonly subscriptions: readonly Subscription[],
  ) {}

  /** The names of the subscriptions that a call can wait for. */
  awaitable({ workload: { aggregate } }: Pick<PlannedCall, 'workload'>): string[] {
    return this.subscriptions
      .filter((each) => each.aggregate.context === aggregate.context && each.aggregate.name === aggregate.name)
      .map(({ name }) => name)
  }

  /** Calls on killed nodes never end, and do not count. */
  get busy(): boolean {
    return this.#scheduled > 0 || [...this.#open].some(({ node }) => node.process.state !== 'killed')
  }

  schedule(call: PlannedCall): void {
    this.#after(call.atMs, call.node, (node) =>
      call.command ? this.#sendWithFollowUps(node, call, `r${++this.#requests}`, 0) : this.read(node, call),
    )
  }

  /** A reply names only a request id, so it counts only for a send that is the one attempt under its id. */
  noteReply({ result }: Reply): void {
    if (result?.status !== 'committed') return
    const [send, another] = this.sends.filter(({ requestId }) => requestId === result.requestId)
    if (send && !another && !send.retried && !send.result) send.commitWasHeard = true
  }

  /** Gives the code, or nothing if the read succeeded. */
  async read(node: TestNode, call: Pick<PlannedCall, 'workload' | 'id' | 'timeoutMs'>): Promise<string | undefined> {
    const { id, timeoutMs, workload } = call
    const startedAt = this.journal.note(node.name, `read ${id} within ${timeoutMs} ms`)
    const answer = await this.#timed({ node, name: `A read of ${id}`, timeoutMs }, () =>
      refOf(node, workload.aggregate, id)
        .read({ timeoutMs })
        .catch((error: unknown) => (error instanceof ReadError ? error : Promise.reject(error))),
    )
    if (answer === undefined) return ResultCodes.UNKNOWN
    const endedAt = this.journal.note(
      node.name,
      `read ${id}: ${answer instanceof ReadError ? answer.code : `version ${answer.version}`}`,
    )
    if (answer instanceof ReadError) return answer.code
    this.reads.push({ ...targetOf(call), ...answer, startedAt, endedAt })
    return undefined
  }

  async send(
    node: TestNode,
    call: Omit<PlannedCall, 'atMs' | 'node' | 'dice'>,
    options: SendOptions & { requestId: string; waitFor?: string[] | undefined },
  ): Promise<SendResult | undefined> {
    const { id, timeoutMs, workload } = call
    const { type, body } = call.command!
    const { requestId, expectedVersion, retry, waitFor } = options
    const meta = { send: String(this.sends.length) }
    const name = `${requestId}#${meta.send}`
    const startedAt = this.journal.note(
      node.name,
      `send ${name} ${type} ${id} within ${timeoutMs} ms${retry ? ', retrying' : ''}${waitFor ? `, waiting for ${waitFor}` : ''}`,
    )
    const send: OpenSend = {
      ...targetOf(call),
      type,
      body,
      requestId,
      expectedVersion,
      meta,
      retried: retry,
      waitFor,
      startedAt,
      decisions: [],
    }
    this.sends.push(send)
    const result = await this.#timed({ node, name, timeoutMs }, () =>
      refOf(node, workload.aggregate, id).send(type, body, { ...options, timeoutMs, meta }),
    )
    if (result === undefined) return undefined
    const logged = 'version' in result ? `, version ${result.version}${result.duplicate ? ', duplicate' : ''}` : ''
    const waited = waitOutcomeOf(result)
    if (waited) this.journal.count('waits', waited)
    send.result = result
    send.endedAt = this.journal.note(
      node.name,
      `told ${name} ${result.status} ${result.code}${logged}${waited ? `, wait: ${waited}` : ''}`,
    )
    this.journal.count('codes', Object.hasOwn(ResultCodes, result.code) ? result.code : 'rejected')
    if (result.status === 'failed' && !workload.mayFail) this.journal.violate('threw', `${name}: ${result.message}`)
    if ('version' in result) this.#versions.set(id, result.version!)
    return result
  }

  async #sendWithFollowUps(node: TestNode, call: PlannedCall, requestId: string, followUps: number): Promise<void> {
    const { dice, workload, id } = call
    const again = (delayMs: number, changed: Partial<PlannedCall> = {}): void => {
      if (followUps >= MAX_FOLLOW_UPS) return
      const next = { ...call, dice: dice.fork(), ...changed }
      this.#after(delayMs, dice.between(0, 1e6), (other) =>
        this.#sendWithFollowUps(other, next, requestId, followUps + 1),
      )
    }
    // A double click, and a client that uses one request id for two commands.
    if (dice.chance(0.08)) again(dice.pick([0, 3, 400]))
    if (dice.chance(0.02)) again(dice.pick([0, 400]), { command: workload.command(dice) })
    // A caller on newer code than any node's.
    const aggregate = dice.chance(0.01)
      ? { ...workload.aggregate, revision: workload.aggregate.revision + 1 }
      : workload.aggregate
    const aborter = dice.chance(0.04) ? new AbortController() : undefined
    const abort = aborter && node.process.setTimer(dice.next() * 15, () => aborter.abort())
    const expectedVersion = dice.chance(0.08) ? (this.#versions.get(id) ?? 0) : undefined
    const awaited = this.awaitable(call).filter(() => dice.chance(0.2))
    const waitFor = awaited.length > 0 ? awaited : undefined
    const options = { requestId, expectedVersion, waitFor, retry: dice.chance(0.15), signal: aborter?.signal }
    const result = await this.send(node, { ...call, workload: { ...workload, aggregate } }, options)
    abort?.cancel()
    if (result?.status !== 'committed' && result?.status !== 'rejected' && dice.chance(0.5))
      again(dice.pick([0, 30, 500]))
  }

  /** Through a node that runs. It may be on its way out. */
  #after(delayMs: number, pick: number, act: (node: TestNode) => Promise<unknown>): void {
    this.#scheduled++
    this.cluster.clock.setTimer(delayMs, () => {
      this.#scheduled--
      const running = this.cluster.nodes.filter(
        (node) => node.process.state === 'running' && node.membership !== 'left',
      )
      if (running.length === 0) return
      act(running[pick % running.length]!).catch((error: unknown) => this.journal.violate('threw', errorText(error)))
    })
  }

  async #timed<T>(
    { node, name, timeoutMs }: { node: TestNode; name: string; timeoutMs: number },
    make: () => Promise<T>,
  ): Promise<T | undefined> {
    const { clock } = this.cluster
    const call: OpenCall = { node, name, dueAt: clock.now() + timeoutMs }
    this.#open.add(call)
    try {
      return await make()
    } catch (error) {
      this.journal.violate('threw', `${name} threw: ${errorText(error)}`)
      return undefined
    } finally {
      this.#open.delete(call)
      // The timeout binds only a node that runs.
      const lateMs = clock.now() - Math.max(call.dueAt, node.process.thawedAt)
      if (lateMs > 0.001)
        this.journal.violate('late-answer', `${name} settled ${lateMs.toFixed(3)} ms after its timeout`)
    }
  }
}

export function waitOutcomeOf(result: SendResult | undefined): string | undefined {
  if (result?.status !== 'committed' || result.handled === undefined) return undefined
  return result.handled ? 'handled' : result.reason
}

function refOf(node: TestNode, aggregate: SomeAggregate, id: string): AnyRef {
  return node.ref(aggregate as never, id) as AnyRef
}

function targetOf({ workload: { aggregate }, id }: Pick<PlannedCall, 'workload' | 'id'>): Target {
  return { context: aggregate.context, aggregate: aggregate.name, id }
}
