import type { Command } from '../command.ts'

/** Something that an operator may want to know. Notices of one kind and subject are logged at a limited rate. */
export interface Notice {
  readonly level: 'info' | 'warn' | 'error'
  /** A stable name, such as `peer-unreachable`. */
  readonly kind: string
  /** What it is about, such as a peer's address. Never a user's id. */
  readonly subject?: string
  readonly message: string
  readonly error?: unknown
}

export const DEGRADE_REASONS = [
  'no-owner',
  'peer-full',
  'unreachable',
  'unsent',
  'refused',
  'read-unanswered',
  'handed-over',
] as const

/** Why a command did not reach an owner. */
export type DegradeReason = (typeof DEGRADE_REASONS)[number]

/** Hears what a node does. What it throws is ignored. */
export interface Observer {
  notice?(notice: Notice): void
  degraded?(command: Command, reason: DegradeReason): void
}

/** The part of pino's interface that a node uses. */
export interface Logger {
  info(fields: object, message: string): void
  warn(fields: object, message: string): void
  error(fields: object, message: string): void
}
