import type { Command } from './command.ts'
import { copyJson, isRecord, setOwn, type JsonLimits } from './json.ts'
import type { Result } from './results.ts'
import { errorText } from './text.ts'

/** Why a node did not run a forward. */
export const Refusal = {
  NOT_OWNER: 'NOT_OWNER',
  EXPIRED: 'EXPIRED',
  UNKNOWN_TYPE: 'UNKNOWN_TYPE',
  TOO_LARGE: 'TOO_LARGE',
} as const

export type Refusal = keyof typeof Refusal

/** Data that goes with a command from its caller to its executor, as further JSON fields of the forward. */
export interface Extras {
  /** W3C trace context, as a span's `trace` has it. The cluster reads no other field. */
  readonly trace?: string | undefined
  readonly [field: string]: unknown
}

/** A forward as its receiver sees it. */
export interface Forward extends Extras {
  readonly seq?: number
  /** The time that was left when the forward was sent. 0 means expired. */
  readonly timeoutMs: number
  /** When the time is up, on the receiver's monotonic clock. The earlier of this and `timeoutMs` applies. */
  readonly deadline?: number
  /** The sender cannot run the command, so the receiver should run it even if it is not the owner. */
  readonly runHere?: boolean
  readonly command: Command
}

/** A refusal of any name, also one from a newer version, means that the command did not run. */
export interface RefusedReply {
  readonly refused: string
  readonly message?: string
  readonly result?: undefined
}

export type Reply = { readonly result: Result; readonly refused?: undefined } | RefusedReply

const FORWARD_FIELDS: ReadonlySet<string> = new Set(['seq', 'timeoutMs', 'deadline', 'runHere', 'command', 'trace'])

/** Extras must fit in `MAX_ENVELOPE_BYTES`, together with the command's keys and `meta`. */
const EXTRAS_LIMITS: JsonLimits = { maxBytes: 14 * 1024, maxDepth: 8 }

/** Refuses extras that are not small JSON, or that would replace one of a forward's own fields. */
export function extrasProblem(extras: Extras | undefined): string | undefined {
  if (extras === undefined) return undefined
  try {
    copyJson(extras, 'extras', EXTRAS_LIMITS)
    const taken = Object.keys(extras).find((field) => field !== 'trace' && FORWARD_FIELDS.has(field))
    return taken && `extras may not have the field "${taken}"`
  } catch (error) {
    return errorText(error)
  }
}

/** The extras of a forward, with the given trace in place of its own. Most forwards have none. */
export function extrasOf(forward: Forward, trace: string | undefined): Extras | undefined {
  let extras: Record<string, unknown> | undefined = trace === undefined ? undefined : { trace }
  for (const field in forward) if (!FORWARD_FIELDS.has(field)) setOwn((extras ??= {}), field, forward[field])
  return extras
}

/** An executor may store the trace, so anything but short, printable text is dropped. */
export function traceOf(given: unknown): string | undefined {
  return typeof given === 'string' && /^[ -~]{1,600}$/.test(given) ? given : undefined
}

const STATUSES: ReadonlySet<unknown> = new Set(['committed', 'rejected', 'failed', 'not-executed', 'unknown'])

/**
 * Says why parsed JSON is not a `Forward`, or returns undefined. Only the shape counts here: a forward whose
 * command breaks a limit is answered INVALID, as a local command would be.
 */
export function forwardProblem(value: unknown): string | undefined {
  if (!isRecord(value)) return 'a forward must be a JSON object'
  const { seq, timeoutMs, deadline, command } = value
  if (seq !== undefined && !Number.isSafeInteger(seq)) return 'seq must be an integer'
  if (!Number.isFinite(timeoutMs)) return 'timeoutMs must be a number'
  if (deadline !== undefined && !Number.isFinite(deadline)) return 'deadline must be a number'
  if (!isRecord(command)) return 'command must be an object'
  if (typeof command.context !== 'string') return 'command.context must be a string'
  if (typeof command.aggregate !== 'string') return 'command.aggregate must be a string'
  if (typeof command.id !== 'string') return 'command.id must be a string'
  // Other kinds, such as a read, need neither a type nor a request id.
  if (command.kind !== undefined) return undefined
  if (typeof command.type !== 'string') return 'command.type must be a string'
  if (typeof command.requestId !== 'string') return 'command.requestId must be a string'
  return undefined
}

/** Reads a reply from parsed JSON, or returns undefined if it is not one. */
export function parseReply(value: unknown): Reply | undefined {
  if (!isRecord(value)) return undefined
  const { result, refused, message } = value
  if (result === undefined && typeof refused === 'string')
    return typeof message === 'string' ? { refused, message } : { refused }
  const isResult =
    isRecord(result) &&
    STATUSES.has(result.status) &&
    typeof result.code === 'string' &&
    typeof result.requestId === 'string'
  return isResult && refused === undefined ? { result: result as unknown as Result } : undefined
}
