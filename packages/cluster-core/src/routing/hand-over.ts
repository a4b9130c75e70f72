import type { Member } from '../ports/lease-store.ts'
import { notExecuted, ResultCodes } from '../results.ts'
import type { Runtime } from '../runtime.ts'
import { errorText } from '../text.ts'
import { Refusal, type RefusedReply, type Reply } from '../wire.ts'
import type { Call } from './call.ts'

/** Why a member did not run the command. Without a refusal, it was not reached. */
interface Miss {
  readonly refusal?: RefusedReply | undefined
  readonly cause?: unknown
}

/** The search for a member that runs a command which neither its owner nor its caller can. Each is asked once. */
export class HandOver {
  /** The members are read anew once before giving up, since the right one may have joined just now. */
  hasRefreshed = false
  /** By node, in the order of asking. */
  readonly #asked = new Map<string, Miss & { readonly member: Member }>()
  #disowner: string | undefined
  /** Why there may be members that were not asked. */
  #blindSpot: string | undefined

  constructor(
    private readonly runtime: Runtime,
    private readonly call: Call,
  ) {}

  /** The member surely did not run the command. */
  note(member: Member, { refusal, cause }: Miss): void {
    // Not being the owner is no obstacle to a forward that says runHere, so that member can be asked again.
    if (refusal?.refused === Refusal.NOT_OWNER && this.#disowner === undefined) this.#disowner = member.node
    else this.#asked.set(member.node, { member, refusal, cause })
  }

  noteUnknownMembers(): void {
    this.#blindSpot = 'The members could not be read from the store'
  }

  /** This node itself may have the code that the others lack. */
  noteCutOff(): void {
    this.#blindSpot = 'This node is cut off from the store'
  }

  /** All callers choose alike for one partition, so that its aggregates do not get several writers. */
  choose(members: readonly Member[], owner: Member | undefined): Member | undefined {
    const { command, partition } = this.call
    const { channel } = this.runtime.settings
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
    return this.#bestOf(candidates)
  }

  #bestOf(candidates: Member[]): Member | undefined {
    const { settings, reporter } = this.runtime
    const outdated = [...this.#asked.values()].filter(isOutdated).map(({ member }) => member)
    try {
      const able = settings.substitutes?.(this.call.command, candidates, outdated) ?? candidates
      return able.find(({ node }) => !this.#asked.has(node))
    } catch (error) {
      const message = (this.#blindSpot = `substitutes failed: ${errorText(error)}`)
      reporter.notify({ level: 'error', kind: 'hook-failed', subject: 'substitutes', message, error })
      return undefined
    }
  }

  /** For when nobody is left. A refusal stands only if all who might have run the command were heard. */
  get lastWord(): Reply {
    const misses = [...this.#asked.values()]
    // What a member with the right code has said counts for more.
    const refusal = (misses.findLast((miss) => !isOutdated(miss)) ?? misses[0])?.refusal
    if (refusal && this.#blindSpot === undefined && misses.every(wasHeard)) return refusal
    const { service } = this.runtime.settings
    const cause =
      misses.findLast((miss) => miss.cause !== undefined)?.cause ??
      this.#blindSpot ??
      (misses.length === 0
        ? `No node of "${service}" that has its aggregate is running`
        : 'All candidate nodes are stopping, at capacity or cut off from the store')
    const message = `The command reached no node that could run it. ${errorText(cause)}`
    return { result: notExecuted(this.call.command.requestId, ResultCodes.OWNER_AWAY, message) }
  }
}

function isOutdated({ refusal }: Miss): boolean {
  return refusal?.refused === Refusal.UNKNOWN_TYPE
}

/** A member that says NOT_OWNER to `runHere` is stopping or cut off from the store, which says nothing about the command. */
function wasHeard({ refusal }: Miss): boolean {
  return refusal !== undefined && refusal.refused !== Refusal.NOT_OWNER
}
