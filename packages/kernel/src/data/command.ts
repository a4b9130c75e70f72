import type { Command } from '@wow/cluster-core'
import { keyProblem, MAX_NAME_BYTES, quote } from '@wow/cluster-core/internal'
import { causeProblem } from './cause.ts'
import type { Tick } from './timer-text.ts'

const MAX_CAUSE_BYTES = 1024

/** A command with the fields that the kernel adds. The cluster passes them on without reading them. */
export interface KernelCommand extends Command {
  /** In place of a body that is not plain JSON. */
  readonly encoded?: unknown
  readonly expectedVersion?: number | undefined
  readonly expectedTag?: string | undefined
  /** Asks for the `tag` of the version. */
  readonly tagged?: boolean | undefined
  /** The revision of the caller's code. Default: 1. */
  readonly revision?: number | undefined
  /** How many field names the caller's schema has for the body. A node whose schema has fewer must not drop any. */
  readonly fieldCount?: number | undefined
  /** Names the row that led to it, if a handler or a timer sent it. */
  readonly cause?: string | undefined
  /** The token of that row, if a handler sent it. It commits only while the log has that very row. */
  readonly causeToken?: number | undefined
  /** Set if a handler may have sent it before, at this time at the earliest. It runs only while a repeat would be noticed. */
  readonly triedSince?: number | undefined
  /** Set if a timer sent it. It runs only while its aggregate has that very timer. */
  readonly timer?: Tick | undefined
}

export function commandProblem({
  expectedVersion,
  expectedTag,
  tagged,
  revision,
  fieldCount,
  cause,
  causeToken,
  triedSince,
  timer,
}: Partial<KernelCommand>): string | undefined {
  return (
    integerProblem('expectedVersion', expectedVersion, 0) ??
    (expectedTag === undefined ? undefined : keyProblem('expectedTag', expectedTag, MAX_NAME_BYTES)) ??
    flagProblem('tagged', tagged) ??
    integerProblem('triedSince', triedSince, 0) ??
    integerProblem('revision', revision, 1) ??
    integerProblem('fieldCount', fieldCount, 0) ??
    (timer === undefined ? undefined : integerProblem('timer.token', timer?.token ?? 0, 1)) ??
    (cause === undefined ? undefined : keyProblem('cause', cause, MAX_CAUSE_BYTES)) ??
    (causeToken === undefined ? undefined : (integerProblem('causeToken', causeToken, 1) ?? causeProblem(cause)))
  )
}

export function integerProblem(name: string, value: number | undefined, least: number): string | undefined {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return undefined
  return `${name} must be an integer of at least ${least}, not ${quote(value)}`
}

export function flagProblem(name: string, value: unknown): string | undefined {
  return value === undefined || typeof value === 'boolean'
    ? undefined
    : `${name} must be true or false, not ${quote(value)}`
}
