// Given/when/then for one aggregate. It runs on a real node, so schemas, JSON and frozen states behave as in production.
import assert from 'node:assert/strict'
import { memoryNetwork } from '@wow/channel-memory'
import { systemClock } from '@wow/cluster-core'
import { countOption, parseOptions } from '@wow/cluster-core/toolkit'
import { createNode, decodeEvents, defineAggregate, encodeEvents } from '@wow/kernel'
import type {
  Aggregate,
  LogRow,
  NewEvent,
  Ref,
  Schemas,
  SendArguments,
  SendOptions,
  SendResult,
  SomeAggregate,
  StoredEvent,
  ValueOf,
} from '@wow/kernel'
import { memoryStore } from '@wow/store-memory'
import { z } from 'zod'
import { silentLogger } from './silent-logger.ts'

export interface Happened<State, Event, Value> {
  readonly result: SendResult<Value>
  /** The events of the command under test. */
  readonly events: Event[]
  readonly state: State
}

/** Each `then…` rejects with an `AssertionError` if its check fails. The command runs once for all of them. */
export class When<State, Event, Value> {
  #happened: Promise<Happened<State, Event, Value>> | undefined

  constructor(private readonly run: () => Promise<Happened<State, Event, Value>>) {}

  /** For assertions of your own. */
  happened(): Promise<Happened<State, Event, Value>> {
    return (this.#happened ??= this.run())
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
}

/** What the command under test finds in its `DecideContext`. */
export interface GivenOptions {
  /** The aggregate's id. Default: `test`. */
  readonly id?: string | undefined
  /** The time, as a date or in milliseconds since 1970. Default: the real time. */
  readonly now?: Date | number | undefined
  /** The `meta` of `when` adds to it. Default: none. */
  readonly meta?: SendOptions['meta']
}

const optionsSchema = z.strictObject({
  id: z.string().min(1).default('test'),
  now: z.preprocess((now) => (now instanceof Date ? now.getTime() : now), z.int().nonnegative().optional()),
  meta: z.record(z.string(), z.string()).optional(),
  revision: countOption.optional(),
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
  return {
    when(type: string, body: unknown, sendOptions?: SendOptions) {
      const withMeta = meta ? { ...sendOptions, meta: { ...meta, ...sendOptions?.meta } } : sendOptions
      return new When(() => run(aggregate, { events, ...setting }, { type, body, options: withMeta }))
    },
  }
}

const GIVEN = '(given)'

async function run(
  aggregate: SomeAggregate,
  { events, revision, id, now }: z.output<typeof optionsSchema> & { events: readonly unknown[] },
  command: { type: string; body: unknown; options: SendOptions | undefined },
): Promise<Happened<unknown, unknown, unknown>> {
  const { context, name } = aggregate
  const commands = { ...aggregate.commands, [GIVEN]: z.int() }
  const decide = { ...(aggregate.decide as object), [GIVEN]: (_state: unknown, index: number) => [events[index]] }
  const seeded = defineAggregate({ ...aggregate, commands, decide } as never)
  const place = { service: 'test', partitions: 1 }
  const store = memoryStore()
  const node = await createNode({
    ...place,
    aggregates: [seeded],
    store,
    channel: memoryNetwork().channel(),
    clock: { ...systemClock, wallNow: () => now ?? systemClock.wallNow() },
    logger: silentLogger,
  })
  try {
    const ref = node.ref(seeded, id) as Ref<unknown, Record<string, z.ZodUnknown>, Record<string, unknown>>
    const stream = { service: place.service, context, aggregate: name, id: ref.id, partition: 0 }
    for (const [index, event] of events.entries()) {
      if (revision !== undefined) {
        await store.log.append([{ stream, previousToken: index, rows: [rowOf(event, index + 1, revision)] }])
        continue
      }
      const result = await ref.send(GIVEN, index)
      assert.ok(
        result.status === 'committed',
        `The given event at index ${index} cannot have happened: ${describe(result)}`,
      )
    }
    const result = await ref.send(command.type, command.body, command.options)
    const { rows } = await store.log.history.read({ stream, afterPosition: events.length }, { maxRows: 1, maxBytes: 1 })
    return { result, events: decodeEvents(rows[0]?.events ?? null), state: (await ref.read()).state }
  } finally {
    await node.stop()
  }
}

function rowOf(event: unknown, position: number, revision: number): LogRow {
  const keys = {
    position,
    token: position,
    version: position,
    kind: 'command',
    revision,
    type: GIVEN,
    requestId: `${GIVEN}${position}`,
  }
  const payload = { fingerprint: '', meta: null, trace: null, timers: null, answer: '{"status":"committed"}' }
  return { ...keys, ...payload, time: 0, writer: GIVEN, cause: null, events: encodeEvents([event as never]) }
}

function describe(result: SendResult): string {
  return result.status === 'committed'
    ? 'it committed'
    : `it was ${result.status} with ${result.code}: ${result.message}`
}
