import { isRecord, quote } from '@wow/cluster-core/internal'
import { Problem } from './problem.ts'
import { awaitUserCode } from './user-code.ts'

/** The actions that are not commands. No exposed command may have one of these names. */
export const RESERVED_ACTIONS: readonly string[] = ['read', 'watch', 'query', 'openapi']

export interface Access {
  readonly request: Request
  /** Gives a command's JSON body, before its schema has checked it. Unlike the request's own methods, it heeds `maxBodyBytes`. */
  readonly body: () => Promise<unknown>
  /** The aggregate's name. It and `id` are empty for a query and for the OpenAPI document. */
  readonly aggregate: string
  /** From the path, decoded. */
  readonly id: string
  /** The command's type, `read`, `watch`, `query` or `openapi`. */
  readonly action: string
  /** The query's name, if the action is `query`. */
  readonly query?: string | undefined
}

export interface Grant {
  /** Each user has idempotency keys of their own. */
  readonly user: string
  /** The aggregate's real id, such as one with a tenant's prefix. Default: that of the path. */
  readonly id?: string | undefined
  /** Logged with a command, and given to a query. Default: none. */
  readonly meta?: Readonly<Record<string, string>> | undefined
}

export type FullGrant = Grant & { readonly id: string }

type Verdict = Grant | false | null | undefined

export type Authorize = (access: Access) => Verdict | PromiseLike<Verdict>

/** Rejects with a `Problem` if the request is refused. */
export async function grantOf(
  { authorize, authorizeTimeoutMs }: { readonly authorize: Authorize; readonly authorizeTimeoutMs: number },
  access: Access,
): Promise<FullGrant> {
  const verdict = await awaitUserCode('authorize', authorize(access), authorizeTimeoutMs)
  if (!verdict) throw Problem.refusal(403, 'FORBIDDEN', 'This request is not allowed.')
  if (!isRecord(verdict) || typeof verdict.user !== 'string')
    throw new TypeError(`authorize must return false or { user } with a string, not ${quote(verdict)}`)
  const { user, id = access.id, meta } = verdict as Grant
  const isMeta =
    meta === undefined ||
    (isRecord(meta) && Object.values(meta).every((value) => value === undefined || typeof value === 'string'))
  if (typeof id !== 'string' || !isMeta)
    throw new TypeError('authorize must give a string as id, and an object of strings as meta')
  return { user, id, meta }
}
