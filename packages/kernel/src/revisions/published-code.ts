// What members tell each other about their code, so that a command can find one that understands it.
import { hash } from 'node:crypto'
import type { Command, Member } from '@wow/cluster-core'
import { z } from 'zod'
import type { SomeAggregate } from '../aggregate.ts'

const codeSchema = z.object({
  context: z.string(),
  name: z.string(),
  revision: z.int(),
  /** Stands for its command and event types, which can be added to within one revision. */
  types: z.string(),
})

export type PublishedCode = z.output<typeof codeSchema>

const metadataSchema = z.object({ aggregates: z.array(codeSchema) })

export function publish(aggregates: readonly SomeAggregate[]): z.output<typeof metadataSchema> {
  const typesOf = ({ commands, events }: SomeAggregate): string =>
    hash('sha256', JSON.stringify([Object.keys(commands).sort(), Object.keys(events).sort()]), 'base64url').slice(0, 11)
  return {
    aggregates: aggregates.map((it) => ({
      context: it.context,
      name: it.name,
      revision: it.revision,
      types: typesOf(it),
    })),
  }
}

const parsed = new WeakMap<object, PublishedCode[]>()

export function publishedBy({ metadata }: Pick<Member, 'metadata'>): PublishedCode[] {
  if (!parsed.has(metadata)) parsed.set(metadata, metadataSchema.safeParse(metadata).data?.aggregates ?? [])
  return parsed.get(metadata)!
}

/** Leaves out those who are too old for the command, and those whose very code has refused it on another member. */
export function ableMembers(command: Command, candidates: Member[], outdated: readonly Member[]): Member[] {
  const codeOf = (member: Member): PublishedCode | undefined =>
    publishedBy(member).find(({ context, name }) => context === command.context && name === command.aggregate)
  const refusing = outdated.map(codeOf)
  return candidates.filter((member) => {
    const code = codeOf(member)
    if (code === undefined || code.revision < (command.revision ?? 1)) return false
    return !refusing.some((other) => other?.revision === code.revision && other.types === code.types)
  })
}
