import type { Schemas, StoredEvent } from './aggregate.ts'

/** Where an event comes from. */
export interface EventOrigin {
  readonly context: string
  /** The name of its kind of aggregate. */
  readonly aggregate: string
  readonly id: string
  /** The aggregate's version after the command. */
  readonly version: number
  /** The command's place in `history()`. */
  readonly position: number
  /** Among the events of its command, from 0. */
  readonly index: number
  /** Identifies the logged command. Unlike a version, it is not used again after the database has lost commits. */
  readonly token: number
  readonly requestId: string
  readonly meta: Readonly<Record<string, string>>
  /** Milliseconds since 1970, as logged with the command. */
  readonly time: number
}

export type DeliveredEvent<Events extends Schemas> = StoredEvent<Events> & EventOrigin
