// What members tell each other about their code, so that a command can find one that understands it.
import { hash } from 'node:crypto'
import type { Member } from '@wow/cluster-core'
import { z } from 'zod'
import type { KernelCommand } from '../data/command.ts'
import type { Schemas, SomeAggregate } from './aggregate.ts'
import { fieldNamesOf } from './field-names.ts'

const codeSchema = z.object({
  context: z.string(),
  name: z.string(),
  revision: z.int(),
  /** A hash of its command and event types, since types can be added within one revision. */
  types: z.string(),
  /** How many event types it has. */
  events: z.int().default(0),
  /** How many fields its commands have in all, and how many its events have. */
  commandFields: z.int().default(0),
  eventFields: z.int().default(0),
})

export type PublishedCode = z.output<typeof codeSchema>

const metadataSchema = z.object({ aggregates: z.array(codeSchema) })

export function publish(aggregates: readonly SomeAggregate[]): z.output<typeof metadataSchema> {
  const typesOf = ({ commands, events }: SomeAggregate): string =>
    hash('sha256', JSON.stringify([Object.keys(commands).sort(), Object.keys(events).sort()]), 'base64url').slice(0, 11)
  return {
    aggregates: aggregates.map((aggregate) => ({
      context: aggregate.context,
      name: aggregate.name,
      revision: aggregate.revision,
      types: typesOf(aggregate),
      events: Object.keys(aggregate.events).length,
      commandFields: countFields(aggregate.commands),
      eventFields: countFields(aggregate.events),
    })),
  }
}

function countFields(schemas: Schemas): number {
  return Object.values(schemas).reduce((sum, schema) => sum + (fieldNamesOf(schema)?.size ?? 0), 0)
}

const parsed = new WeakMap<object, PublishedCode[]>()

export function publishedBy({ metadata }: Pick<Member, 'metadata'>): PublishedCode[] {
  if (!parsed.has(metadata)) parsed.set(metadata, metadataSchema.safeParse(metadata).data?.aggregates ?? [])
  return parsed.get(metadata)!
}

/** Leaves out members whose code is too old for the command, or is the same code that has already refused it. */
export function ableMembers(
  command: Pick<KernelCommand, 'context' | 'aggregate' | 'revision'>,
  candidates: Member[],
  outdated: readonly Member[],
): Member[] {
  const codeOf = (member: Member): PublishedCode | undefined =>
    publishedBy(member).find(({ context, name }) => context === command.context && name === command.aggregate)
  const refusing = outdated.map(codeOf)
  return candidates.filter((member) => {
    const code = codeOf(member)
    if (code === undefined || code.revision < (command.revision ?? 1)) return false
    return !refusing.some((other) => other !== undefined && isSameCode(other, code))
  })
}

function isSameCode(a: PublishedCode, b: PublishedCode): boolean {
  return a.revision === b.revision && a.types === b.types && a.commandFields === b.commandFields
}
