// What has to be read from HTTP before the node sees it. The node itself checks ids and bodies.
import { z } from 'zod'
import { accountId } from './account.ts'

class BadRequest extends Error {
  readonly statusCode = 400
}

/** The header's standard form is a quoted string and most clients send it bare, so both are the same key. */
export function requestIdOf(idempotencyKey: string | undefined): string | undefined {
  if (idempotencyKey === undefined) return undefined
  const key = /^("?)([!#-[\]-~]+)\1$/.exec(idempotencyKey)?.[2]
  if (key !== undefined) return key
  throw new BadRequest('Idempotency-Key must be one word of ASCII, such as a UUID, with no quote or backslash in it')
}

export function parseJson(body: Buffer): unknown {
  try {
    // Without `fatal`, a broken byte becomes U+FFFD, and a transfer goes to another account than was meant.
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(body))
  } catch (error) {
    throw new BadRequest(`The body must be JSON in UTF-8, such as {"amount":500}: ${(error as Error).message}`)
  }
}

const pageSchema = z.strictObject({
  after: accountId.default(''),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
})

export function pageOf(query: unknown): z.output<typeof pageSchema> {
  const { data, error } = pageSchema.safeParse(query)
  if (error) throw new BadRequest(z.prettifyError(error))
  return data
}
