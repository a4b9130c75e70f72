import type { Member } from '../ports/lease-store.ts'
import { notExecuted, ResultCodes } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { Refusal, type RefusedReply, type Reply } from '../wire.ts'
import type { Call } from './call.ts'

/** The search for a member that runs a command which neither its owner nor its caller can. Each is asked once. */
export class HandOver {
  /** The members are read anew once before giving up, since the right one may have joined just now. */
  hasRefreshed = false
  readonly #asked = new Set<string>()
  readonly #outdated: Member[] = []
  #disowner: string | undefined
  #refusal: RefusedReply | undefined
  #missedOne = false
  #cause: unknown

  constructor(
    private readonly runtime: Runtime,
    private readonly call: Call,
  ) {}

  /** The member surely did not run the command. Without a refusal, it was not reached. */
  note(
    member: Member,
    { refusal, cause }: { readonly refusal?: RefusedReply | undefined; readonly cause?: unknown },
  ): void {
    this.#cause = cause ?? this.#cause
    // Not being the owner is no obstacle to a forward that says runHere.
    if (refusal?.refused === Refusal.NOT_OWNER && this.#disowner === undefined) this.#disowner = member.node
    else this.#asked.add(member.node)
    if (refusal?.refused === Refusal.UNKNOWN_TYPE) this.#outdated.push(member)
    if (refusal === undefined || refusal.refused === Refusal.NOT_OWNER) this.#missedOne ||= this.#asked.has(member.node)
    // What a member with the right code has said counts for more.
    else if (this.#refusal === undefined || refusal.refused !== Refusal.UNKNOWN_TYPE) this.#refusal = refusal
  }

  /** The members could not be read anew. */
  noteUnknownMembers(): void {
    this.#missedOne = true
    this.#cause ??= 'The members could not be read from the store'
  }

  /** All callers choose alike for one partition, so that its aggregates do not get several writers. */
  choose(members: readonly Member[], owner: Member | undefined): Member | undefined {
    const { command, partition } = this.call
    const { channel, substitutes } = this.runtime.settings
    const sharing = members.filter(({ contexts }) => contexts.includes(command.context))
    const first = partition % sharing.length
    const drawbacks = ({ node, address, leaving }: Member): number =>
      8 * Number(node === this.#disowner) +
      4 * Number(leaving) +
      2 * Number(!channel.isConnected(address)) +
      Number(node !== owner?.node)
    const candidates = [...sharing.slice(first), ...sharing.slice(0, first)]
      .filter(({ node }) => !this.#asked.has(node))
      .sort((a, b) => drawbacks(a) - drawbacks(b))
    return (substitutes?.(command, candidates, this.#outdated) ?? candidates)[0]
  }

  /** For when nobody is left. A refusal stands only if all who might have run the command were heard. */
  get lastWord(): Reply {
    if (this.#refusal && !this.#missedOne) return this.#refusal
    const { service } = this.runtime.settings
    const cause =
      this.#cause ??
      (this.#asked.size === 0
        ? `No node of "${service}" that has its aggregate is running`
        : 'They are stopping or full')
    const message = `The command reached no node that could run it. ${errorText(cause)}`
    return { result: notExecuted(this.call.command.requestId, ResultCodes.OWNER_AWAY, message) }
  }
}
