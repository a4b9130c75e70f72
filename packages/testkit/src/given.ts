// Given/when/then for one aggregate. It runs on a real node, so schemas, JSON and frozen states behave as in production.
import assert from 'node:assert/strict'
import { memoryNetwork } from '@wow/channel-memory'
import { createNode, defineAggregate } from '@wow/kernel'
import type {
  Aggregate,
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
import { readLog } from './history/read-log.ts'
import { silentLogger } from './silent-logger.ts'

export interface Happened<State, Event, Value> {
  readonly result: SendResult<Value>
  /** Those of the command under test. */
  readonly events: Event[]
  readonly state: State
}

/** Each `then…` rejects with an `AssertionError` unless it holds. They all look at the same single run. */
export class When<State, Event, Value> {
  #happened: Promise<Happened<State, Event, Value>> | undefined

  constructor(private readonly run: () => Promise<Happened<State, Event, Value>>) {}

  /** For assertions of your own. */
  happened(): Promise<Happened<State, Event, Value>> {
    return (this.#happened ??= this.run())
  }

  async thenEvents(events: readonly Event[]): Promise<void> {
    assert.deepEqual((await this.#committed()).events, JSON.parse(JSON.stringify(events)))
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

/** Each given event raises the version by one. */
export function given<State, Commands extends Schemas, Events extends Schemas, Decide>(
  aggregate: Aggregate<State, Commands, Events, Decide>,
  events: readonly NoInfer<NewEvent<Events>>[] = [],
): Given<State, Commands, Events, Decide> {
  if (!Array.isArray(events)) throw new TypeError('given: events must be an array')
  return {
    when: (type, ...[body, options]) => new When(() => run(aggregate, events, { type, body, options }) as never),
  }
}

const GIVEN = '(given)'

async function run(
  aggregate: SomeAggregate,
  events: readonly unknown[],
  command: { type: string; body: unknown; options: SendOptions | undefined },
): Promise<Happened<unknown, unknown, unknown>> {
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
    logger: silentLogger,
  })
  try {
    const ref = node.ref(seeded, 'test') as Ref<unknown, Record<string, z.ZodUnknown>, Record<string, unknown>>
    for (const index of events.keys()) {
      const result = await ref.send(GIVEN, index)
      assert.ok(
        result.status === 'committed',
        `The given event at index ${index} cannot have happened: ${describe(result)}`,
      )
    }
    const result = await ref.send(command.type, command.body, command.options)
    const rows = await readLog(store.log, { ...place, contexts: [aggregate.context] })
    return { result, events: JSON.parse(rows[events.length]?.events ?? '[]'), state: (await ref.read()).state }
  } finally {
    await node.stop()
  }
}

function describe(result: SendResult): string {
  return result.status === 'committed'
    ? 'it committed'
    : `it was ${result.status} with ${result.code}: ${result.message}`
}
