import type { ChannelTokens } from './ports/channel.ts'
import type { Member, Routes } from './ports/lease-store.ts'

/** The key in a stored member's metadata. It is absent if the member's channel has published no token. */
const TOKEN = 'channelToken'
/** A node that is no longer listed is still sent the forwards that were under way, and requests for its report. */
const MAX_FORMER_MEMBERS = 256

/** Carries the channels' tokens through the lease store, and keeps them out of the members that all other code sees. */
export class MemberTokens implements ChannelTokens {
  #own: string | undefined
  /** The address that was listed longest ago comes first. */
  readonly #byAddress = new Map<string, string>()

  publish(token: string): void {
    this.#own = token
  }

  of(address: string): string | undefined {
    return this.#byAddress.get(address)
  }

  /** This node's member, as it is to be stored. */
  addTo(self: Member): Member {
    return this.#own === undefined ? self : { ...self, metadata: { ...self.metadata, [TOKEN]: this.#own } }
  }

  /** Remembers the stored members' tokens, and returns the routes without them. */
  takeFrom({ members, leases }: Routes): Routes {
    // After a crash and a restart, two members can have one address. The running one expires later, so its token wins.
    for (const { address, metadata } of members.toSorted((a, b) => a.expiresInMs - b.expiresInMs)) {
      this.#byAddress.delete(address)
      if (typeof metadata[TOKEN] === 'string') this.#byAddress.set(address, metadata[TOKEN])
    }
    for (const address of this.#byAddress.keys()) {
      if (this.#byAddress.size <= members.length + MAX_FORMER_MEMBERS) break
      this.#byAddress.delete(address)
    }
    return { members: members.map(withoutToken), leases }
  }
}

function withoutToken(member: Routes['members'][number]): Routes['members'][number] {
  if (!(TOKEN in member.metadata)) return member
  const { [TOKEN]: _token, ...metadata } = member.metadata
  return { ...member, metadata }
}
