import type { LogRow } from '../event-log.ts'

const FIXED_BYTES = 200

/** Roughly, for budgets: a character counts as one byte. */
export function bytesOf({ answer, events, meta }: LogRow): number {
  return FIXED_BYTES + (answer?.length ?? 0) + (events?.length ?? 0) + (meta?.length ?? 0)
}
