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

declare module '@wow/cluster-core' {
  interface Stages {
    lane: CommandStage
    decide: CommandStage
    commit: CommandStage
    handle: HandlerStage
  }
}
