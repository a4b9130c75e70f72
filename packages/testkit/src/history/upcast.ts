// Brings logged events and sent commands up to a revision. Like the replay, it shares only the codec with the kernel.
import { decodeEvents, type LogRow, type SomeAggregate, type Upcaster } from '@wow/kernel'

export interface PlainEvent {
  readonly type: string
  readonly data?: unknown
}

export interface PlainCommand {
  readonly type: string
  readonly body?: unknown
  /** The revision whose shape it has. Default: the aggregate's. */
  readonly revision?: number | undefined
}

export function upcastEvent(aggregate: SomeAggregate, event: PlainEvent, revision: number): PlainEvent {
  return stepsFrom(aggregate, revision).reduce((old, { events = {} }) => {
    if (!Object.hasOwn(events, old.type)) return old
    const { to: type = old.type, convert } = events[old.type]!
    return { type, data: convert ? convert(old.data as never) : old.data }
  }, event)
}

export function eventsOf(aggregate: SomeAggregate, row: LogRow): PlainEvent[] {
  return decodeEvents(row.events).map((event) => upcastEvent(aggregate, event, row.revision))
}

/** A body that its old schema refuses is left as it is. */
export function upcastCommand(aggregate: SomeAggregate, { type, body, revision }: PlainCommand): PlainCommand {
  return stepsFrom(aggregate, revision ?? aggregate.revision).reduce<PlainCommand>(
    (old, { commands = {} }) => {
      if (!Object.hasOwn(commands, old.type)) return old
      const { to = old.type, schema, convert } = commands[old.type]!
      const parsed = convert && schema?.['~standard'].validate(old.body)
      return {
        type: to,
        body: parsed && 'value' in parsed && !parsed.issues ? convert!(parsed.value as never) : old.body,
      }
    },
    { type, body },
  )
}

function stepsFrom({ upcasters = [] }: SomeAggregate, revision: number): Upcaster[] {
  return upcasters.filter(({ from }) => from >= revision).sort((a, b) => a.from - b.from)
}
