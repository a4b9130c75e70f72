import type { StandardSchemaV1 } from '@standard-schema/spec'
import { isThenable, nameOf, pathText, quote } from '@wow/cluster-core/internal'
import type { KernelCommand } from '../data/command.ts'
import { copyBody } from '../data/copy-data.ts'
import { failure, invalid, outdated, type Unlogged } from '../data/outcomes.ts'
import { issuesText, Validator } from '../data/validator.ts'
import { droppedPath, fieldNamesOf } from './field-names.ts'

/** The body for the decide, or why there is none. */
export type ParsedBody = { readonly body: unknown } | Unlogged

/** Never throws or rejects. It gives a promise only for an asynchronous schema. */
export function parseBody(
  schema: StandardSchemaV1,
  body: unknown,
  command: KernelCommand,
): ParsedBody | Promise<ParsedBody> {
  try {
    const result = Validator.of(schema).validate(body)
    if (!isThenable(result)) return toParsedBody(result)
    return Promise.resolve(result).then(toParsedBody, (error: unknown) => schemaFailure(command, error))
  } catch (error) {
    return schemaFailure(command, error)
  }
}

/** For a caller whose schema has more fields. If this schema drops a part of the body, the command is left to newer code. */
export function parseNewerBody(
  schema: StandardSchemaV1,
  body: unknown,
  command: KernelCommand,
): ParsedBody | Promise<ParsedBody> {
  const refuseLoss = (parsed: ParsedBody): ParsedBody => {
    const path = 'body' in parsed ? droppedPath(body, parsed.body, fieldNamesOf(schema)!) : undefined
    if (path === undefined) return parsed
    const loss = `would drop ${pathText('body', path)} from ${quote(command.type)} on ${nameOf(command)}`
    return { outcome: outdated(`This node's schema has fewer fields than the caller's, and ${loss}`) }
  }
  // A copy, since a schema may delete properties in place.
  const parsed = parseBody(schema, copyBody(body), command)
  return parsed instanceof Promise ? parsed.then(refuseLoss) : refuseLoss(parsed)
}

export function toParsedBody(result: StandardSchemaV1.Result<unknown>): ParsedBody {
  return result.issues ? { outcome: invalid(issuesText('body', result.issues)) } : { body: result.value }
}

function schemaFailure(command: KernelCommand, error: unknown): Unlogged {
  return failure(`The command's schema threw, for ${command.type} on ${nameOf(command)}`, error)
}
