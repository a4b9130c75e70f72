import type { StandardSchemaV1 } from '@standard-schema/spec'
import { isThenable } from '@wow/cluster-core/toolkit'
import { invalidAnswer } from '../answers.ts'
import { Validator } from '../data/validate.ts'
import { issuesText } from './issues.ts'
import { failure, type Verdict } from './verdict.ts'

/** The body for the decide, or the verdict that takes the decide's place. */
export type ParsedBody = { readonly body: unknown } | Verdict

/** Never throws or rejects. It gives a promise only where the schema does. */
export function parseBody(schema: StandardSchemaV1, body: unknown): ParsedBody | Promise<ParsedBody> {
  try {
    const result = Validator.of(schema).validate(body)
    return isThenable(result) ? Promise.resolve(result).then(parsed).catch(schemaThrew) : parsed(result)
  } catch (error) {
    return schemaThrew(error)
  }
}

/** Throws if the schema does, or is asynchronous. */
export function parseBodyNow(schema: StandardSchemaV1, body: unknown): ParsedBody {
  return parsed(Validator.of(schema).validateNow(body))
}

function parsed(result: StandardSchemaV1.Result<unknown>): ParsedBody {
  return result.issues ? { answer: invalidAnswer(issuesText('body', result.issues)) } : { body: result.value }
}

function schemaThrew(error: unknown): Verdict {
  return failure("The command's schema threw", error)
}
