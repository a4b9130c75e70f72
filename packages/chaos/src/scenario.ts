import type { FaultProxy, PostgresServer } from '@wow/rig'
import type { BankProcess, Exchange, ProcessCluster } from 'demo'

/** Three settled nodes on a fresh schema. */
export interface Arena {
  readonly cluster: ProcessCluster
  readonly database: PostgresServer
  /** The node that a fault is aimed at. It owns a third of the partitions. */
  readonly victim: BankProcess
  /** In the victim's link that the scenario names as `proxied`. */
  readonly proxy: FaultProxy | undefined
  readonly signal: AbortSignal
  wait(ms: number): Promise<void>
}

export interface Finding {
  readonly bar: string
  readonly measured: string
  readonly met: boolean
}

export interface Outcome {
  readonly findings: readonly Finding[]
  /** Figures that have no bar. */
  readonly notes: readonly string[]
  /** Each command that must be in the log, with its final answer. No other may be there. */
  readonly exchanges: readonly Exchange[]
}

export interface Scenario {
  readonly title: string
  readonly proxied?: 'peers' | 'database'
  /** For the whole scenario, with its start and its check. Default: 90,000. */
  readonly limitMs?: number
  run(arena: Arena): Promise<Outcome>
}
