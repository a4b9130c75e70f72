import type { Command } from '../command.ts'
import type { ClusterStatus, DegradeReason } from '../status.ts'

/** Something that an operator may want to know. Notices of one kind and subject are logged at a limited rate. */
export interface Notice {
  readonly level: 'info' | 'warn' | 'error'
  /** A stable name, such as `peer-unreachable`. */
  readonly kind: string
  /** What it is about, such as a peer's address. Never a user's id. */
  readonly subject?: string
  readonly message: string
  readonly error?: unknown
  /** It records what an operator has done, so the limit on the rate does not apply. */
  readonly isAlwaysLogged?: boolean
}

/**
 * The stages of a command, by name. An executor adds its own by declaration merging. `parent` is the
 * `trace` of the span that the stage is a part of, maybe on another node.
 */
export interface Stages {
  /** A caller's call, retries included. It begins in the caller's async context, before its command is checked. */
  send: { readonly command: Partial<Command> }
  /** A forward, from its arrival to its reply. Its command is not checked yet. */
  receive: { readonly command: Command; readonly parent: string | undefined }
  /** A forward, as its sender sees it. It is reported only within a trace. */
  forward: { readonly command: Command; readonly parent: string; readonly address: string }
}

export type Stage = { [Name in keyof Stages]: { readonly name: Name } & Stages[Name] }[keyof Stages]

export interface Span {
  /** If it is sampled: its W3C `traceparent`, and after a space its `tracestate`, if it has one. */
  readonly trace?: string | undefined
  /** Wraps the user's code of this stage. It must call `work` once, synchronously, and return its result. */
  within?<T>(work: () => T): T
  /** May run in any async context. `status` is a result's, or `refused`. Intermediate stages have no outcome. */
  end(outcome?: { readonly status: string; readonly code: string }): void
}

/** Observes a node, for metrics and traces. Its errors are ignored. */
export interface Observer {
  notice?(notice: Notice): void
  begin?(stage: Stage): Span | undefined
  /** Called once the node has joined. The function that it returns is called when the node has stopped. */
  watch?(status: () => ClusterStatus): (() => void) | undefined
  degraded?(command: Command, reason: DegradeReason): void
}

/** The part of pino's interface that a node uses. */
export interface Logger {
  info(fields: object, message: string): void
  warn(fields: object, message: string): void
  error(fields: object, message: string): void
}
