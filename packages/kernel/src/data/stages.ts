// The kernel's parts of a trace, beside those of the cluster.
import type { Command } from '@wow/cluster-core'

/** A stage of a command that is part of a trace. Each ends when the next begins. */
export interface CommandStage {
  readonly command: Command
  readonly parent: string
}

/** One call of a subscription's handler, and its checkpoint. */
export interface HandlerStage {
  readonly subscription: string
  readonly events: number
  /** The traces of its commands. */
  readonly links: readonly string[]
}

/** One try at firing a timer, on the node that found it due. */
export interface TimerStage {
  readonly command: Command
  /** From the time at which it was due to this try. */
  readonly lateMs: number
}

declare module '@wow/cluster-core' {
  interface Stages {
    lane: CommandStage
    decide: CommandStage
    commit: CommandStage
    handle: HandlerStage
    fire: TimerStage
  }
}
