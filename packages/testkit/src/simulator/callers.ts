// The simulated users of a cluster. They send, give up and retry, and write down what they were told.
import { ResultCodes, type Reply } from '@wow/cluster-core'
import type { SendOptions, SendResult, SomeAggregate } from '@wow/kernel'
import type { TestCaller } from '../cluster/test-caller.ts'
import type { DecisionRecord } from '../history/history.ts'
import type { CausedSend } from '../history/reaction-checks.ts'
import { upcastCommand } from '../history/upcast.ts'
import { refOf, targetOf } from './any-ref.ts'
import type { PlannedCall } from './plan.ts'
import type { World } from './world.ts'

export type OpenSend = { -readonly [Field in keyof CausedSend]: CausedSend[Field] } & { decisions: DecisionRecord[] }

const MAX_FOLLOW_UPS = 3

export class Callers {
  /** A send's index is its `meta.send`, which leads from a decide or a row back to it. */
  readonly sends: OpenSend[] = []
  /** The planned calls that have begun. */
  readonly byRequestId = new Map<string, PlannedCall>()
  readonly #versions = new Map<string, number>()

  constructor(private readonly world: World) {}

  schedule(call: PlannedCall): void {
    this.world.calls.after(call.atMs, call.node, (caller) => {
      const requestId = `r${this.byRequestId.size + 1}`
      this.byRequestId.set(requestId, call)
      return this.#sendWithFollowUps(caller, call, requestId, 0)
    })
  }

  /** A reply names only a request id, so it counts only for a send that is the one attempt under its id. */
  noteReply({ result }: Reply): void {
    if (result?.status !== 'committed') return
    const [send, another] = this.sends.filter(({ requestId }) => requestId === result.requestId)
    if (send && !another && !send.retried && !send.result) send.commitWasHeard = true
  }

  /** `isAhead`: the caller claims newer code than any node has. */
  async send(
    caller: TestCaller,
    { id, timeoutMs, workload, command, isAhead }: PlannedCall & { readonly isAhead?: boolean },
    options: SendOptions & { requestId: string; waitFor?: string[] | undefined },
  ): Promise<SendResult | undefined> {
    const { journal, calls, revisions, cluster, log } = this.world
    const own = revisions.codeOf(caller.name, workload)
    const { type, body } = upcastCommand(own, { ...command!, revision: workload.older?.revision })
    const code = isAhead ? { ...own, revision: workload.aggregate.revision + 1 } : own
    const { requestId, expectedVersion, retry, waitFor } = options
    const meta = { send: String(this.sends.length) }
    const name = `${requestId}#${meta.send}`
    const startedAt = journal.note(
      caller.name,
      `send ${name} ${type} ${id} within ${timeoutMs} ms${retry ? ', retrying' : ''}${waitFor ? `, waiting for ${waitFor}` : ''}`,
    )
    const send: OpenSend = {
      ...targetOf(code, id),
      type,
      body,
      revision: code.revision,
      requestId,
      expectedVersion,
      meta,
      retried: retry,
      waitFor,
      startedAt,
      decisions: [],
    }
    this.sends.push(send)
    const logSinceStart = log.follow(send)
    const result = await calls.timed({ caller, name, timeoutMs }, () =>
      refOf(caller, code, id).send(type, body, { ...options, timeoutMs, meta }),
    )
    if (result === undefined) return undefined
    const logged = 'version' in result ? `, version ${result.version}${result.duplicate ? ', duplicate' : ''}` : ''
    const waited = waitOutcomeOf(result)
    if (waited) journal.count('waits', waited)
    send.result = result
    send.endedAt = journal.note(
      caller.name,
      `told ${name} ${result.status} ${result.code}${logged}${waited ? `, wait: ${waited}` : ''}`,
    )
    journal.count('codes', Object.hasOwn(ResultCodes, result.code) ? result.code : 'rejected')
    if (result.status === 'failed' && !workload.mayFail) journal.violate('threw', `${name}: ${result.message}`)
    if (result.code === 'OUTDATED')
      revisions.checkOutdated({ ...send, revision: code.revision, startedAt }, workload, logSinceStart())
    if (cluster.clients.includes(caller)) journal.count('clients', `${result.status} on a client`)
    if (workload.older && 'duplicate' in result && result.duplicate && this.#cameInAnotherShape(send))
      journal.count('revisions', 'repeat in other shape')
    if ('version' in result) this.#versions.set(id, result.version!)
    return result
  }

  #cameInAnotherShape(send: OpenSend): boolean {
    const row = this.world.log.rowsOf(send).find(({ requestId }) => requestId === send.requestId)
    return row !== undefined && row.type !== send.type
  }

  async #sendWithFollowUps(caller: TestCaller, call: PlannedCall, requestId: string, followUps: number): Promise<void> {
    const { dice, workload, id } = call
    const again = (delayMs: number, changed: Partial<PlannedCall> = {}): void => {
      if (followUps >= MAX_FOLLOW_UPS) return
      const next = { ...call, dice: dice.fork(), ...changed }
      this.world.calls.after(delayMs, dice.between(0, 1e6), (other) =>
        this.#sendWithFollowUps(other, next, requestId, followUps + 1),
      )
    }
    // A double click, and a client that uses one request id for two commands.
    if (dice.chance(0.08)) again(dice.pick([0, 3, 400]))
    if (dice.chance(0.02)) again(dice.pick([0, 400]), { command: workload.command(dice) })
    const aborter = dice.chance(0.04) ? new AbortController() : undefined
    const abort = aborter && caller.process.setTimer(dice.next() * 15, () => aborter.abort())
    const expectedVersion = dice.chance(0.08) ? (this.#versions.get(id) ?? 0) : undefined
    const awaited = awaitable(this.world, caller, workload.aggregate).filter(() => dice.chance(0.2))
    const waitFor = awaited.length > 0 ? awaited : undefined
    const options = { requestId, expectedVersion, waitFor, retry: dice.chance(0.15), signal: aborter?.signal }
    const result = await this.send(caller, { ...call, isAhead: dice.chance(0.01) }, options)
    abort?.cancel()
    if (result?.status !== 'committed' && result?.status !== 'rejected' && dice.chance(0.5))
      again(dice.pick([0, 30, 500]))
  }
}

/** The names of the subscriptions that this caller can wait for, after a command to that kind of aggregate. */
export function awaitable({ plan, unsubscribed }: World, caller: TestCaller, kind: SomeAggregate): string[] {
  if (unsubscribed.has(caller.name)) return []
  return plan.subscriptions
    .filter(({ aggregates }) => aggregates.some(({ context, name }) => context === kind.context && name === kind.name))
    .map(({ name }) => name)
}

export function waitOutcomeOf(result: SendResult | undefined): string | undefined {
  if (result?.status !== 'committed' || result.handled === undefined) return undefined
  return result.handled ? 'handled' : result.reason
}
