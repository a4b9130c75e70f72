// Given/when/then for one aggregate.
import assert from 'node:assert/strict'
import { countOption, parseOptions } from '@wow/cluster-core/toolkit'
import { decodeEvents, encodeEvents } from '@wow/kernel'
import type {
  Aggregate,
  NewEvent,
  Schemas,
  SendArguments,
  SendOptions,
  SomeAggregate,
  StoredEvent,
  Timing,
  ValueOf,
} from '@wow/kernel'
import { z } from 'zod'
import { describe, runSteps, type Happened, type Past, type Step } from './given-run.ts'

/** Only the fields that are there are compared. `afterMs` counts from the time of the command under test. */
export interface ExpectedTimer {
  readonly name: string
  readonly type?: string
  readonly body?: unknown
  readonly dueAt?: number | Date
  readonly afterMs?: number
}

/** Each `then…` rejects with an `AssertionError` if its check fails. The command runs once for all of them. */
export class When<State, Event, Value> {
  #happened: Promise<Happened<State, Event, Value>> | undefined

  constructor(
    private readonly past: Past,
    private readonly steps: readonly Step[],
  ) {}

  /** For assertions of your own. */
  happened(): Promise<Happened<State, Event, Value>> {
    return (this.#happened ??= runSteps(this.past, this.steps) as Promise<Happened<State, Event, Value>>)
  }

  /** Goes on to the time at which this pending timer is due, and fires it alone. Its command is then the one under test. */
  whenTimerFires(name: string): When<State, Event, unknown> {
    return new When(this.past, [...this.steps, { timer: name }])
  }

  async thenEvents(events: readonly Event[]): Promise<void> {
    assert.deepEqual((await this.#committed()).events, decodeEvents(encodeEvents(events as never)))
  }

  async thenState(state: State): Promise<void> {
    assert.deepEqual((await this.#committed()).state, state)
  }

  async thenValue(value: Value): Promise<void> {
    assert.deepEqual((await this.#committed()).value, value)
  }

  async thenRejected(code: string): Promise<void> {
    const { result } = await this.happened()
    assert.ok(
      result.status === 'rejected' && result.code === code,
      `Expected the rejection ${code}, but ${describe(result)}`,
    )
  }

  /** All the timers that are pending afterwards, in any order. The command may have been rejected. */
  async thenTimers(expected: readonly ExpectedTimer[]): Promise<void> {
    const { result, timers, now } = await this.happened()
    assert.ok('duplicate' in result, `Expected a logged command, but ${describe(result)}`)
    const wanted = new Map(
      expected.map((timer) => [timer.name, timer.dueAt === undefined ? timer : { ...timer, dueAt: +timer.dueAt }]),
    )
    const actual = timers.map((timer) => {
      const fields = Object.entries({ ...timer, afterMs: timer.dueAt - now })
      const asked = wanted.get(timer.name) ?? timer
      return [timer.name, Object.fromEntries(fields.filter(([field]) => field in asked))] as const
    })
    assert.deepEqual(new Map(actual), wanted)
  }

  async #committed(): Promise<Happened<State, Event, Value> & { value: Value }> {
    const happened = await this.happened()
    const { result } = happened
    assert.ok(result.status === 'committed', `Expected a commit, but ${describe(result)}`)
    return { ...happened, value: result.value }
  }
}

export interface Given<State, Commands extends Schemas, Events extends Schemas, Decide> {
  when<Type extends keyof Commands & keyof Decide & string>(
    type: Type,
    ...rest: SendArguments<Commands[Type]>
  ): When<State, StoredEvent<Events>, ValueOf<Decide[Type]>>
  /** For one of the given timers. */
  whenTimerFires(name: string): When<State, StoredEvent<Events>, unknown>
}

/** What the command under test finds in its `DecideContext`. */
export interface GivenOptions {
  /** The aggregate's id. Default: `test`. */
  readonly id?: string | undefined
  /** The time, as a date or in milliseconds since 1970. Default: the real time. */
  readonly now?: Date | number | undefined
  /** The `meta` of `when` adds to it. Default: none. */
  readonly meta?: SendOptions['meta']
  /** The pending timers, with the arguments of `timers.set`. Default: none. */
  readonly timers?: readonly { name: string; type: string; body?: unknown; when: Timing }[] | undefined
}

const optionsSchema = z.strictObject({
  id: z.string().min(1).default('test'),
  now: z.preprocess((now) => (now instanceof Date ? now.getTime() : now), z.int().nonnegative().optional()),
  meta: z.record(z.string(), z.string()).optional(),
  revision: countOption.optional(),
  timers: z
    .array(
      z.strictObject({ name: z.string(), type: z.string(), body: z.unknown().optional(), when: z.custom<Timing>() }),
    )
    .default([]),
})

/** Each given event raises the version by one. */
export function given<State, Commands extends Schemas, Events extends Schemas, Decide>(
  aggregate: Aggregate<State, Commands, Events, Decide>,
  events?: readonly NoInfer<NewEvent<Events>>[],
  options?: GivenOptions,
): Given<State, Commands, Events, Decide>
/** The events are logged as they are, as if by code of that revision, so that the upcasters get them. */
export function given<State, Commands extends Schemas, Events extends Schemas, Decide>(
  aggregate: Aggregate<State, Commands, Events, Decide>,
  events: readonly { readonly type: string; readonly data?: unknown }[],
  options: GivenOptions & { readonly revision: number },
): Given<State, Commands, Events, Decide>
export function given(aggregate: SomeAggregate, events: readonly unknown[] = [], options: object = {}): unknown {
  if (!Array.isArray(events)) throw new TypeError('given: events must be an array')
  const schema = optionsSchema.extend({ revision: countOption.max(aggregate.revision).optional() })
  const { meta, ...setting } = parseOptions('given', schema, options)
  const past = { aggregate, events, ...setting }
  return {
    whenTimerFires: (name: string) => new When(past, [{ timer: name }]),
    when(type: string, body: unknown, sendOptions?: SendOptions) {
      const withMeta = meta ? { ...sendOptions, meta: { ...meta, ...sendOptions?.meta } } : sendOptions
      return new When(past, [{ type, body, options: withMeta }])
    },
  }
}
