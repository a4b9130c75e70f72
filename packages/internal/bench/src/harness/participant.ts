// What a contender's module gives the process that it runs in.

export interface Participant {
  /** Resolves once it has found the others. Called after all processes of the contender have started. */
  ready?(): Promise<void>
  /** One unit of work, which checks its own answer. A process that has none once it is ready only serves. */
  operation?(): Promise<void>
  /** Log rows that its subscriptions have yet to handle. Asked at the end of each turn. */
  lag?(): number
  /** How many operations took effect here. Over all processes it must match the operations that were made. */
  effects(): number | Promise<number>
  /** For durable work. Over all processes, what is held must match what was sent. */
  tally?(): Promise<Tally>
  stop(): Promise<void>
}

/** The amounts that a process sent, and the balances that it read back. */
export interface Tally {
  readonly sent: number
  readonly held: number
}

/** Callers that each wait for their answer, or arrivals at a fixed rate. */
export type Load = { readonly durationMs: number } & ({ readonly inFlight: number } | { readonly perSecond: number })

export interface TurnReport {
  readonly operations: number
  readonly elapsedMs: number
  readonly latenciesMs: Float64Array
}

export interface Usage {
  readonly cpuMs: number
  readonly peakRssMb: number
  readonly lag: number
}

/** The calls that a process answers. */
export interface ProcessApi {
  start(setup: { module: string; config: unknown }): Promise<void>
  /** Says whether the process has an operation. */
  ready(): Promise<boolean>
  turn(load: Load): Promise<TurnReport>
  usage(): Promise<Usage>
  effects(): Promise<number>
  tally(): Promise<Tally>
  stop(): Promise<void>
}
