import type { StandardSchemaV1 } from '@standard-schema/spec'
import { isThenable, nameOf } from '@wow/cluster-core/internal'
import type { KernelCommand } from '../data/command.ts'
import { failure, invalid, type Unlogged } from '../data/outcomes.ts'
import { issuesText, Validator } from '../data/validator.ts'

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

export function toParsedBody(result: StandardSchemaV1.Result<unknown>): ParsedBody {
  return result.issues ? { outcome: invalid(issuesText('body', result.issues)) } : { body: result.value }
}

function schemaFailure(command: KernelCommand, error: unknown): Unlogged {
  return failure(`The command's schema threw, for ${command.type} on ${nameOf(command)}`, error)
}
