import type { Command } from '../command.ts'

/** One attempt at a checked command, on its way to where it runs. */
export interface Call {
  readonly command: Command
  readonly bytes: number
  readonly partition: number
  /** The end of its wait, on the monotonic clock. */
  readonly deadline: number
  readonly signal: AbortSignal | undefined
}
