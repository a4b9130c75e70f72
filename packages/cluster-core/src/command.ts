import { Buffer } from 'node:buffer'
import { copyJson, isRecord, JsonError, type JsonLimits } from './json.ts'
import { errorText, quote } from './text.ts'

export interface Command {
  readonly context: string
  readonly aggregate: string
  readonly id: string
  readonly type: string
  /** Scoped to the aggregate. */
  readonly requestId: string
  /** JSON. */
  readonly body?: unknown
  /** In place of a body that is not JSON: that body, encoded as JSON in a way that the executor knows. */
  readonly encoded?: unknown
  readonly expectedVersion?: number
  /** Who and why. */
  readonly meta?: Readonly<Record<string, string>>
  /** The revision of the caller's code. Default: 1. */
  readonly revision?: number
  /** A read changes nothing, so it may run twice. */
  readonly kind?: 'read' | 'erase'
}

/** A command that has passed every check and shares nothing with its caller. */
export interface CheckedCommand {
  readonly command: Command
  /** Roughly its size, for budgets. */
  readonly bytes: number
}

export const MAX_ID_BYTES = 512
export const MAX_NAME_BYTES = 128
const MAX_BODY_DEPTH = 64
const META_LIMITS: JsonLimits = { maxBytes: 8192, maxDepth: 1 }

/** Room for all of a forward but its body, with every character of every id escaped. */
export const MAX_ENVELOPE_BYTES = 32 * 1024

const FIELDS: ReadonlySet<string> = new Set<keyof Command>([
  'context',
  'aggregate',
  'id',
  'type',
  'requestId',
  'body',
  'encoded',
  'expectedVersion',
  'meta',
  'revision',
  'kind',
])

/** For a caller's command, where a misspelt `requestId` would quietly turn a retry into a second command. */
export function strayFieldProblem(input: object): string | undefined {
  for (const key in input) {
    if (!FIELDS.has(key)) return `A command has no field ${quote(key)} (the fields are ${[...FIELDS].join(', ')})`
  }
  return undefined
}

export function isKnownKind(kind: unknown): boolean {
  return kind === undefined || kind === 'read' || kind === 'erase'
}

export function bodyLimitsOf({ maxBodyBytes }: { readonly maxBodyBytes: number }): JsonLimits {
  return { maxBytes: maxBodyBytes, maxDepth: MAX_BODY_DEPTH }
}

/** The one check for local and forwarded commands. A string says why the command is INVALID. */
export function checkCommand(input: Command, requestId: string, bodyLimits: JsonLimits): CheckedCommand | string {
  const { context, aggregate, id, kind, expectedVersion, revision } = input
  const type = input.type ?? kind
  const problem =
    keyProblem('context', context, MAX_NAME_BYTES) ??
    keyProblem('aggregate', aggregate, MAX_NAME_BYTES) ??
    keyProblem('id', id, MAX_ID_BYTES) ??
    keyProblem('type', type, MAX_NAME_BYTES) ??
    keyProblem('requestId', requestId, MAX_ID_BYTES) ??
    integerProblem('expectedVersion', expectedVersion, 0) ??
    integerProblem('revision', revision, 1) ??
    metaProblem(input.meta)
  if (problem !== undefined) return problem
  if (!isKnownKind(kind)) return `kind must be "read", "erase" or absent, not ${quote(kind)}`
  try {
    const body = copyJson(input.body, 'body', bodyLimits)
    const encoded = copyJson(input.encoded, 'body', bodyLimits)
    const meta = copyJson(input.meta, 'meta', META_LIMITS)
    return {
      command: {
        context,
        aggregate,
        id,
        type,
        requestId,
        body: body.value,
        encoded: encoded.value,
        expectedVersion,
        meta: meta.value,
        revision,
        kind,
      },
      bytes: body.bytes + encoded.bytes + meta.bytes + id.length + requestId.length,
    }
  } catch (error) {
    return error instanceof JsonError ? error.message : `The command cannot be read: ${errorText(error)}`
  }
}

/** Says why a string cannot be a key. Stores keep keys as UTF-8 text, which has no lone surrogate and often no NUL. */
export function keyProblem(name: string, value: unknown, maxBytes: number): string | undefined {
  if (typeof value !== 'string' || value === '') return `${name} must be a non-empty string, not ${quote(value)}`
  if (value.length * 3 > maxBytes && Buffer.byteLength(value) > maxBytes) {
    return `${name} is longer than the limit of ${maxBytes} bytes`
  }
  if (value.includes('\0') || !value.isWellFormed()) return `${name} must not hold a NUL or a lone surrogate`
  return undefined
}

export function integerProblem(name: string, value: number | undefined, least: number): string | undefined {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return undefined
  return `${name} must be an integer of at least ${least}, not ${quote(value)}`
}

function metaProblem(meta: unknown): string | undefined {
  if (meta === undefined) return undefined
  if (!isRecord(meta)) return `meta must be an object of strings, not ${quote(meta)}`
  const key = Object.keys(meta).find((name) => typeof meta[name] !== 'string' && meta[name] !== undefined)
  return key === undefined ? undefined : `meta[${quote(key)}] must be a string`
}
