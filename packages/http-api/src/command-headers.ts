import { hash } from 'node:crypto'
import { Problem } from './problem.ts'

const MAX_KEY_LENGTH = 255

/** A browser says where a request comes from. Other callers send neither header, and have nobody's cookies. */
export function refuseOtherSites({ headers, url }: Request, trustedOrigins: readonly string[]): void {
  const [site, origin] = [headers.get('sec-fetch-site'), headers.get('origin')]
  if (site === 'same-origin' || site === 'none' || trustedOrigins.includes(origin!)) return
  if (site === null && (origin === null || URL.parse(origin)?.host === new URL(url).host)) return
  throw Problem.refusal(
    403,
    'FORBIDDEN',
    "A page of another origin may not post commands, unless it is among the API's trustedOrigins.",
  )
}

/** The user is hashed, since request ids outlive an erasure. Logged rows depend on this form, so it must never change. */
export function requestIdOf(headers: Headers, user: string): string | undefined {
  const given = headers.get('idempotency-key')
  if (given === null) return undefined
  // The standard's form is quoted and most clients send it bare, so both are the same key.
  const key = /^("?)([!#-[\]-~]+)\1$/.exec(given)?.[2]
  if (key === undefined || key.length > MAX_KEY_LENGTH)
    throw Problem.invalid(
      `Idempotency-Key must be one word of 1 to ${MAX_KEY_LENGTH} ASCII characters, such as a UUID, with no quote or backslash in it.`,
    )
  return `http:${hash('sha256', JSON.stringify(user), 'base64url').slice(0, 22)}:${key}`
}

export function expectedTagOf(headers: Headers): string | undefined {
  const given = headers.get('if-match')
  if (given === null || given === '*') return undefined
  // A proxy that compresses an answer makes its ETag weak, which still names the same version.
  const tag = /^(?:W\/)?("?)([^\s",]{1,64})\1$/.exec(given)?.[2]
  if (tag === undefined) throw Problem.invalid('If-Match must be one ETag that this API has given.')
  return tag
}
