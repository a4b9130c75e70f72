import type { Command } from '../command.ts'
import type { Member } from '../ports/lease-store.ts'
import { notExecuted, ResultCodes } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { Refusal, type RefusedReply, type Reply } from '../wire.ts'

/** Why a member did not run the command. If there is no refusal, the member was not reached. */
interface Miss {
  readonly refusal?: RefusedReply | undefined
  readonly cause?: unknown
}

/** Chooses members to run a command that neither its owner nor this node can run. Each member is asked once. */
export class SubstituteSearch {
  /** The router reloads the members once before it gives up, since a suitable member may have just joined. */
  hasRefreshed = false
  /** By node id, in the order in which they were asked. */
  readonly #asked = new Map<string, Miss & { readonly member: Member }>()
  /** The first member that replied NOT_OWNER. */
  #formerOwner: string | undefined
  #whyIncomplete: string | undefined

  constructor(
    private readonly runtime: Runtime,
    private readonly command: Command,
    private readonly partition: number,
  ) {}

  /** Records that the member certainly did not run the command. */
  noteMiss(member: Member, { refusal, cause }: Miss): void {
    // A member that is not the owner still accepts a forward with runHere, so it may be asked again.
    if (refusal?.refused === Refusal.NOT_OWNER && this.#formerOwner === undefined) this.#formerOwner = member.node
    else this.#asked.set(member.node, { member, refusal, cause })
  }

  /** Records why a suitable member may not have been asked. */
  noteIncomplete(reason: string): void {
    this.#whyIncomplete = reason
  }

  /** All senders choose the same member for a partition, so that its aggregates do not get several writers. */
  choose(members: readonly Member[], owner: Member | undefined): Member | undefined {
    const { command, partition } = this
    const { channel } = this.runtime.settings
    const sharing = members.filter(({ contexts }) => contexts.includes(command.context))
    const first = partition % sharing.length
    const penalty = ({ node, address, leaving }: Member): number =>
      8 * Number(node === this.#formerOwner) +
      4 * Number(leaving) +
      2 * Number(!channel.isConnected(address)) +
      Number(node !== owner?.node)
    const candidates = [...sharing.slice(first), ...sharing.slice(0, first)]
      .filter(({ node }) => !this.#asked.has(node))
      .sort((a, b) => penalty(a) - penalty(b))
    return this.#bestOf(candidates)
  }

  #bestOf(candidates: Member[]): Member | undefined {
    const { settings, reporter } = this.runtime
    const outdated = [...this.#asked.values()].filter(isOutdated).map(({ member }) => member)
    try {
      const able = settings.substitutes?.(this.command, candidates, outdated) ?? candidates
      return able.find(({ node }) => !this.#asked.has(node))
    } catch (error) {
      const message = (this.#whyIncomplete = `substitutes failed: ${errorText(error)}`)
      reporter.notify({ level: 'error', kind: 'hook-failed', subject: 'substitutes', message, error })
      return undefined
    }
  }

  /** The reply when no candidate is left. It is a refusal only if every candidate has refused the command itself. */
  get finalReply(): Reply {
    const misses = [...this.#asked.values()]
    // Prefer the refusal of a member whose code is new enough.
    const refusal = (misses.findLast((miss) => !isOutdated(miss)) ?? misses[0])?.refusal
    if (refusal && this.#whyIncomplete === undefined && misses.every(refusedTheCommand)) return refusal
    const { service } = this.runtime.settings
    const cause =
      misses.findLast((miss) => miss.cause !== undefined)?.cause ??
      this.#whyIncomplete ??
      (misses.length === 0
        ? `No node of "${service}" that has its aggregate is running`
        : 'All candidate nodes are stopping, at capacity or cut off from the store')
    const message = `The command reached no node that could run it. ${errorText(cause)}`
    return { result: notExecuted(this.command.requestId, ResultCodes.OWNER_AWAY, message) }
  }
}

function isOutdated({ refusal }: Miss): boolean {
  return refusal?.refused === Refusal.UNKNOWN_TYPE
}

/** NOT_OWNER in reply to `runHere` does not count: it only means that the member is stopping or cut off. */
function refusedTheCommand({ refusal }: Miss): boolean {
  return refusal !== undefined && refusal.refused !== Refusal.NOT_OWNER
}
