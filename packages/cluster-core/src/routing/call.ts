import type { Command } from '../command.ts'
import type { Reply, Extras } from '../wire.ts'
import type { HandOver } from './hand-over.ts'

/** One attempt at a checked command, on its way to where it runs. */
export interface Call {
  readonly command: Command
  readonly bytes: number
  readonly partition: number
  /** The end of its wait, on the monotonic clock. */
  readonly deadline: number
  readonly signal: AbortSignal | undefined
  readonly extras: Extras | undefined
  /** There once neither its owner nor its caller can run it. */
  handOver?: HandOver | undefined
  /** Called exactly once, by whoever ends its way. A promise at each step would cost more than the steps do. */
  answer(reply: Reply): void
}

/** What all attempts at one command share. */
export type CallPlan = Omit<Call, 'partition' | 'handOver' | 'answer'>
