import { hash, randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http2'
import type { ChannelContext, ChannelTokens } from '@wow/cluster-core'
import { quote } from '@wow/cluster-core/toolkit'
import { SERVICE_HEADER } from './protocol.ts'

/** Text that a header carries unchanged. */
export const HEADER_SAFE_TEXT = /^[!-~]{1,4096}$/

export interface Denial {
  readonly status: 401 | 403
  readonly message: string
}

/** How a node shows that it belongs to its service, and checks that others do. */
export class Credentials {
  readonly #service: string
  readonly #secret: string | undefined
  readonly #tokens: ChannelTokens | undefined
  /** Of the secrets, or else of this node's token. Empty if there is no secret, and no store to publish a token in. */
  readonly #digests: Buffer[]

  constructor({ service, tokens }: ChannelContext, secrets: readonly string[]) {
    if (!HEADER_SAFE_TEXT.test(service)) {
      throw new TypeError(
        `httpChannel: the service name ${quote(service)} goes in a header, so it must be printable ASCII without spaces`,
      )
    }
    this.#service = service
    this.#digests = secrets.map(digest)
    this.#secret = secrets[0]
    this.#tokens = tokens
    if (secrets.length > 0 || tokens === undefined) return
    const token = randomBytes(32).toString('base64url')
    tokens.publish(token)
    this.#digests.push(digest(token))
  }

  /** The headers of a request to this address. A peer that has published a token accepts nothing else. */
  headersFor(address: string): Record<string, string> {
    const bearer = this.#tokens?.of(address) ?? this.#secret
    return { [SERVICE_HEADER]: this.#service, ...(bearer && { authorization: `Bearer ${bearer}` }) }
  }

  check(headers: IncomingHttpHeaders): Denial | undefined {
    const service = headers[SERVICE_HEADER]
    if (!service) return { status: 401, message: 'The Wow-Service header is missing' }
    if (!this.#accepts(headers.authorization)) return { status: 401, message: 'The bearer token is missing or wrong' }
    if (service !== this.#service)
      return { status: 403, message: `This node does not belong to the service ${quote(service)}` }
    return undefined
  }

  #accepts(authorization = ''): boolean {
    if (this.#digests.length === 0) return true
    const given = digest(/^bearer +(\S+)$/i.exec(authorization)?.[1] ?? '')
    return this.#digests.filter((known) => timingSafeEqual(known, given)).length > 0
  }
}

/** All digests have the same length, so comparing them does not reveal the secret's length. */
function digest(secret: string): Buffer {
  return hash('sha256', secret, 'buffer')
}
