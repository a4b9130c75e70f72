import type { Command } from '@wow/cluster-core'
import { keyProblem, quote } from '@wow/cluster-core/internal'

const MAX_CAUSE_BYTES = 1024

/** A command with the fields that the kernel adds. The cluster passes them on without reading them. */
export interface KernelCommand extends Command {
  /** In place of a body that is not plain JSON. */
  readonly encoded?: unknown
  readonly expectedVersion?: number | undefined
  /** The revision of the caller's code. Default: 1. */
  readonly revision?: number | undefined
  /** Names the row that led to it, if a handler sent it. */
  readonly cause?: string | undefined
}

export function commandProblem({ expectedVersion, revision, cause }: Partial<KernelCommand>): string | undefined {
  return (
    integerProblem('expectedVersion', expectedVersion, 0) ??
    integerProblem('revision', revision, 1) ??
    (cause === undefined ? undefined : keyProblem('cause', cause, MAX_CAUSE_BYTES))
  )
}

export function integerProblem(name: string, value: number | undefined, least: number): string | undefined {
  if (value === undefined || (Number.isSafeInteger(value) && value >= least)) return undefined
  return `${name} must be an integer of at least ${least}, not ${quote(value)}`
}
