// What a decide sees of timers.
import type { StandardSchemaV1 } from '@standard-schema/spec'

interface AllTimings {
  /** Once, so long after the decision, by the store's clock. */
  readonly afterMs: number
  /** Once, at this date or at so many milliseconds since 1970. A time in the past fires at once. */
  readonly at: number | Date
  /** Again and again, the first time after one period. At least 100. */
  readonly everyMs: number
  /** Five fields, or six with the seconds first. */
  readonly cron: string
  /** An IANA name, such as `Europe/Berlin`. Default: UTC. */
  readonly timeZone?: string | undefined
}

type OnlyTiming<Key extends keyof AllTimings> = Pick<AllTimings, Key> & {
  readonly [Other in Exclude<keyof AllTimings, Key>]?: undefined
}

export type Timing = OnlyTiming<'afterMs'> | OnlyTiming<'at'> | OnlyTiming<'everyMs'> | OnlyTiming<'cron' | 'timeZone'>

/** Changes commit with the decide's events. A decide that rejects, fails or is repeated leaves none. */
export interface Timers<Commands extends Readonly<Record<string, StandardSchemaV1>>> {
  /** Sends this aggregate a command later. It replaces the timer of that name, and throws at a wrong argument. */
  // `Own` keeps `Commands` out of the parameters, so that a decide can be reused in an aggregate with other commands.
  set<Type extends keyof Commands & string, Own extends Commands = Commands>(
    name: string,
    type: Type,
    body: NoInfer<StandardSchemaV1.InferInput<Own[Type]>>,
    when: Timing,
  ): void
  /** Does nothing if there is no timer of that name. */
  cancel(name: string): void
}

export interface FiredTimer {
  readonly name: string
  /** Milliseconds since 1970. */
  readonly dueAt: number
}

export interface PendingTimer extends FiredTimer {
  /** The command as it was set, before any upcaster or schema. */
  readonly type: string
  readonly body: unknown
}
