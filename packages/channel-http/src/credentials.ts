import { hash, timingSafeEqual } from 'node:crypto'
import type { IncomingHttpHeaders } from 'node:http2'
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
  /** The headers to send with each request. */
  readonly headers: Readonly<Record<string, string>>
  readonly #service: string
  readonly #digests: readonly Buffer[]

  constructor(service: string, secrets: readonly string[]) {
    if (!HEADER_SAFE_TEXT.test(service)) {
      throw new TypeError(
        `httpChannel: the service name ${quote(service)} goes in a header, so it must be printable ASCII without spaces`,
      )
    }
    this.#service = service
    this.#digests = secrets.map(digest)
    this.headers = { [SERVICE_HEADER]: service, ...(secrets[0] && { authorization: `Bearer ${secrets[0]}` }) }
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
