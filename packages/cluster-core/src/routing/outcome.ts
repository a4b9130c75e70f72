// Turns whatever an executor returned into a reply that is well-formed and means the same on every node.
import { copyJson, isRecord, type JsonLimits } from '../json.ts'
import { failed, NOT_EXECUTED_CODES, ResultCodes, unknown, type Result } from '../results.ts'
import { errorText, quote } from '../text.ts'
import { Refusal, type Reply } from '../wire.ts'

/** Deep enough for a result that wraps the deepest body. */
export const MAX_RESULT_DEPTH = 128

/** `violation` says how the executor broke its contract, if it did. */
export type CheckedReply = Reply & { readonly violation?: string }

function violation(makeResult: typeof failed | typeof unknown, requestId: string, message: string): CheckedReply {
  return { result: makeResult(requestId, message), violation: message }
}

/** Never throws. */
export function replyFor(outcome: unknown, requestId: string, limits: JsonLimits): CheckedReply {
  try {
    return readOutcome(outcome, requestId, limits)
  } catch (error) {
    return violation(unknown, requestId, `The value that execute returned cannot be read: ${errorText(error)}`)
  }
}

function readOutcome(outcome: unknown, requestId: string, limits: JsonLimits): CheckedReply {
  if (typeof outcome === 'string' && Object.hasOwn(Refusal, outcome)) return { refused: outcome }
  if (!isRecord(outcome)) return violation(failed, requestId, `execute returned ${quote(outcome)}, not an outcome`)
  if (typeof outcome.refused === 'string' && outcome.status === undefined) {
    return { refused: outcome.refused, message: typeof outcome.message === 'string' ? outcome.message : undefined }
  }
  const code = codeOf(outcome)
  if (code === undefined) {
    const message = `execute returned the status ${quote(outcome.status)} with the code ${quote(outcome.code)}`
    return violation(failed, requestId, `${message}, which is not a valid outcome`)
  }
  try {
    const result = copyJson(outcome, 'outcome', limits).value
    result.code = code
    result.requestId = requestId
    if (result.status !== 'committed' && typeof result.message !== 'string') result.message = code
    return { result: result as unknown as Result }
  } catch (error) {
    // FAILED would promise that nothing was committed.
    const mayHaveCommitted = outcome.status === 'committed' || outcome.status === 'unknown'
    const message = `execute answered ${outcome.status}, but that cannot be delivered: ${errorText(error)}`
    return violation(mayHaveCommitted ? unknown : failed, requestId, message)
  }
}

function codeOf({ status, code }: Record<string, unknown>): string | undefined {
  switch (status) {
    case 'committed':
      return ResultCodes.OK
    case 'rejected':
      return typeof code === 'string' && code !== '' ? code : undefined
    case 'not-executed':
      return NOT_EXECUTED_CODES.find((known) => known === code)
    case 'failed':
      return ResultCodes.FAILED
    case 'unknown':
      return ResultCodes.UNKNOWN
    default:
      return undefined
  }
}
