import type { Command, ExecuteContext } from '@wow/cluster-core'
import { bodyLimitsOf, ChurnMap, errorText, quote } from '@wow/cluster-core/toolkit'
import { ActiveAggregate, type AggregateHome } from './active-aggregate.ts'
import type { SomeAggregate } from './aggregate.ts'
import { aggregateTypeOf } from './aggregate-type.ts'
import { invalidAnswer, outdated, STOPPING, type Answer } from './answers.ts'
import { copyData, decode } from './data/codec.ts'
import { Decider } from './decide/decider.ts'
import { parseBody } from './decide/parse-body.ts'
import { fingerprintOf } from './fingerprint.ts'
import type { AggregateType, KernelParts } from './kernel-parts.ts'
import type { Submission } from './lane/pending-command.ts'

/** Takes the commands and reads of one kind of aggregate to the aggregate that they name. */
export class AggregateExecutor implements AggregateHome {
  readonly type: AggregateType
  readonly decider: Decider
  readonly keyPrefix: string
  readonly firstSlot: number
  readonly #active = new ChurnMap<string, ActiveAggregate>()
  #onIdle: (() => void) | undefined

  constructor(
    readonly parts: KernelParts,
    aggregate: SomeAggregate,
    place: { readonly index: number; readonly firstSlot: number },
  ) {
    this.type = aggregateTypeOf(aggregate, parts.resultLimits)
    this.decider = new Decider(parts, this.type)
    this.keyPrefix = `${place.index} `
    this.firstSlot = place.firstSlot
  }

  get active(): number {
    return this.#active.size
  }

  execute(command: Command, context: ExecuteContext): Answer | Promise<Answer> {
    const { aggregate, label } = this.type
    const { revision = 1, type } = command
    if (revision > aggregate.revision) {
      return outdated(
        `The command is for revision ${revision} of ${label}, and this node has revision ${aggregate.revision}`,
      )
    }
    if (command.kind === 'read') return this.#activate(command, context).read(command, context)
    if (command.kind === 'erase') return this.#activate(command, context).erase(command, context)
    if (command.encoded !== undefined) return this.#executeEncoded(command, context)
    // Before the schema gets the body, in case that changes it.
    const fingerprint = fingerprintOf(command.body, revision)
    const request = this.#prepare(command, revision)
    if (request === undefined) return outdated(`${label} has no command ${quote(type)} on this node`)
    const { decideAs, parsed } = request
    return this.#activate(command, context).lane.submit({ command, context, fingerprint, decideAs, parsed })
  }

  #executeEncoded({ encoded, ...command }: Command, context: ExecuteContext): Answer | Promise<Answer> {
    let body: unknown
    try {
      body = copyData(decode(encoded), 'body', bodyLimitsOf(this.parts.settings)).value
    } catch (error) {
      return invalidAnswer(`The body cannot be decoded: ${errorText(error)}`)
    }
    return this.execute({ ...command, body }, context)
  }

  #prepare(command: Command, revision: number): Pick<Submission, 'decideAs' | 'parsed'> | undefined {
    const { aggregate, upcasters } = this.type
    const current = revision < aggregate.revision ? upcasters.command(command, revision) : command
    if (!('type' in current)) return { decideAs: command.type, parsed: current }
    const { type, body } = current
    return Object.hasOwn(aggregate.commands, type)
      ? { decideAs: type, parsed: parseBody(aggregate.commands[type]!, body) }
      : undefined
  }

  retire(id: string): void {
    this.#active.delete(id)
    if (this.#active.size === 0) this.#onIdle?.()
  }

  /** Withdraws what can be withdrawn, and waits for the appends that are under way. */
  async stop(): Promise<void> {
    for (const { lane } of this.#active.values()) lane.withdrawAll(STOPPING)
    if (this.#active.size > 0) await new Promise<void>((resolve) => (this.#onIdle = resolve))
  }

  #activate({ context, aggregate, id }: Command, { partition, lease }: ExecuteContext): ActiveAggregate {
    let active = this.#active.get(id)
    if (active === undefined) {
      active = new ActiveAggregate(this, { service: this.parts.settings.service, context, aggregate, id, partition })
      this.#active.set(id, active)
    }
    active.useLease(lease)
    return active
  }
}
