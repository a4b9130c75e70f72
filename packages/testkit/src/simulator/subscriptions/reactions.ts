import type { EventOrigin, FinalResult, HandlerContext, ReactionOptions, SomeAggregate } from '@wow/kernel'
import type { OpenSend } from '../callers.ts'
import type { Journal } from '../journal.ts'

interface Reactor {
  readonly node: string
  readonly subscription: string
  /** The node's own revision of an aggregate. */
  readonly codeOf: (aggregate: SomeAggregate) => SomeAggregate
  /** The cause of a command that names none. */
  readonly cause: EventOrigin | undefined
}

interface AnyReactionRef {
  readonly id: string
  readonly read: unknown
  erase(options?: object): Promise<void>
  send(type: string, body: unknown, options?: Partial<ReactionOptions>): Promise<FinalResult>
}

/** Records the commands of handlers among the callers' sends, so that the same checks hold for their rows. */
export class Reactions {
  constructor(
    private readonly sends: OpenSend[],
    private readonly journal: Journal,
  ) {}

  watch(refOf: HandlerContext['ref'], reactor: Reactor): HandlerContext['ref'] {
    const watched = (asked: SomeAggregate, id: string): AnyReactionRef => {
      const aggregate = reactor.codeOf(asked)
      const ref = refOf(aggregate as never, id) as AnyReactionRef
      const target = { context: aggregate.context, aggregate: aggregate.name, id, revision: aggregate.revision }
      const send: AnyReactionRef['send'] = async (type, body, options) => {
        const meta = { ...options?.meta, send: String(this.sends.length) }
        const origin = options?.cause ?? reactor.cause
        const cause = origin && { ...origin, subscription: reactor.subscription }
        const record = this.#begin(reactor, {
          ...target,
          type,
          body,
          meta,
          cause,
          expectedVersion: options?.expectedVersion,
        })
        return this.#end(reactor, record, await ref.send(type, body, { ...options, meta }))
      }
      return { id, read: ref.read, erase: (options) => ref.erase(options), send }
    }
    return watched as HandlerContext['ref']
  }

  #begin({ node, subscription }: Reactor, command: Omit<OpenSend, 'requestId' | 'decisions'>): OpenSend {
    const startedAt = this.journal.note(
      node,
      `${subscription} sends #${this.sends.length} ${command.type} ${command.id}`,
    )
    // The kernel derives the request id. It shows in the decide, or in the result.
    const send = { ...command, requestId: '', retried: true, startedAt, decisions: [] }
    this.sends.push(send)
    return send
  }

  #end({ node }: Reactor, send: OpenSend, result: FinalResult): FinalResult {
    send.requestId = result.requestId
    send.result = result
    send.endedAt = this.journal.note(
      node,
      `told ${result.requestId}#${send.meta!.send} ${result.status} ${result.code}`,
    )
    this.journal.count('subscriptions', result.duplicate ? 'repeated reaction' : `${result.status} reaction`)
    return result
  }
}
