// "Back in T": every command sent later than T after the fault commits at the first try within 250 ms.

export const PROMPT_MS = 250
/** A recovery counts only if the load went on for this long after it. */
const PROOF_MS = 1000

/** The first attempt at one command. */
export interface FirstTry {
  /** When it was due, so that a generator that falls behind hides no wait. */
  readonly sentAt: number
  readonly latencyMs: number
  /** The result's code, or `UNANSWERED` if the node ended first. */
  readonly code: string
  /** The name of the node that it was sent through. */
  readonly via: string | undefined
}

export function isPrompt({ code, latencyMs }: FirstTry): boolean {
  return code === 'OK' && latencyMs <= PROMPT_MS
}

/** The least T that holds, or Infinity if the load ended without showing a recovery. */
export function backInMs(tries: readonly FirstTry[], faultAt: number): number {
  const latest = (some: readonly FirstTry[]): number => some.reduce((at, { sentAt }) => Math.max(at, sentAt), faultAt)
  const lastMissAt = latest(tries.filter((one) => !isPrompt(one)))
  return latest(tries) - lastMissAt < PROOF_MS ? Infinity : lastMissAt - faultAt
}
