// Which node should run a subscription for which partition. Every node works that out alike, from what the members publish.
//
// The candidates are the members that have the subscription, and among those the ones with the newest code, since only they
// can read every event. An ordered subscription goes to one of them. Any other goes to each partition's owner, if that is one.
import { hash } from 'node:crypto'
import type { Cluster, Member } from '@wow/cluster-core'
import { z } from 'zod'
import type { SomeAggregate } from '../aggregates/aggregate.ts'
import { publishedBy } from '../aggregates/published-code.ts'
import { indexOfKind, type Subscription } from './subscription.ts'

/** `sources` has an element for each name. Its `kinds` are indexes into the published aggregates. */
const metadataSchema = z.object({
  subscriptions: z.array(z.string()),
  sources: z.array(z.object({ ordered: z.boolean(), kinds: z.array(z.int()) })),
})

export function publishSubscriptions(
  subscriptions: readonly Subscription[],
  all: readonly SomeAggregate[],
): z.output<typeof metadataSchema> {
  return {
    subscriptions: subscriptions.map(({ name }) => name),
    sources: subscriptions.map(({ ordered, aggregates }) => ({
      ordered,
      kinds: aggregates.map(({ context, name }) => indexOfKind(all, context, name)),
    })),
  }
}

/** The members that have the same code for one subscription. */
interface Team {
  readonly name: string
  readonly ordered: boolean
  readonly kinds: readonly string[]
  /** These rise with newer code: the sum of the kinds' revisions, and the numbers of their event types and fields. */
  readonly revisions: number
  readonly eventTypes: number
  readonly eventFields: number
  readonly nodes: string[]
  /** The node for an ordered subscription. */
  leader: string | undefined
}

export class Placement {
  #members: readonly Member[] = []
  /** When this node first saw each member that is stopping or unfit as such. */
  #leavingSince = new Map<string, number>()
  /** By context, the owner of each partition. */
  #owners = new Map<string, (string | undefined)[]>()
  /** By kind, and then by the subscription's name. */
  #teams = new Map<string, Map<string, Team>>()
  /** A cache for `workersOf`: by context, aggregate and partition. */
  readonly #workers = new Map<string, Map<string, string[][]>>()

  constructor(
    private readonly cluster: Pick<Cluster, 'members' | 'ownerOf'>,
    private readonly contexts: readonly string[],
    private readonly partitions: number,
  ) {}

  /** Follows the routes. Returns whether anything has changed. */
  update(now: number): boolean {
    const { cluster } = this
    const leavers = cluster.members().filter(({ leaving }) => leaving)
    this.#leavingSince = new Map(leavers.map(({ node }) => [node, this.#leavingSince.get(node) ?? now]))
    const members = cluster.members().filter(({ leaving }) => !leaving)
    let hasChanged =
      members.length !== this.#members.length || members.some(({ node }, index) => node !== this.#members[index]!.node)
    if (hasChanged) this.#teams = teamsOf((this.#members = members))
    if (this.#teams.size > 0) {
      const ownersOf = (context: string): (string | undefined)[] =>
        Array.from({ length: this.partitions }, (_, partition) => cluster.ownerOf(context, partition))
      const owners = new Map(this.contexts.map((context) => [context, ownersOf(context)]))
      hasChanged ||= [...owners].some(([context, nodes]) =>
        nodes.some((node, at) => node !== this.#owners.get(context)?.[at]),
      )
      this.#owners = owners
    }
    if (hasChanged) this.#workers.clear()
    return hasChanged
  }

  /** Infinity unless the member is stopping or unfit. */
  leavingSince(node: string): number {
    return this.#leavingSince.get(node) ?? Infinity
  }

  workerOf(name: string, context: string, aggregate: string, partition: number): string | undefined {
    const team = this.#teams.get(kindKey(context, aggregate))?.get(name)
    return team && this.#choose(team, context, partition)
  }

  /** The nodes that run any subscription for the kind's rows in that partition. */
  workersOf(context: string, aggregate: string, partition: number): readonly string[] {
    if (this.#teams.size === 0) return []
    if (!this.#workers.has(context)) this.#workers.set(context, new Map())
    const byAggregate = this.#workers.get(context)!
    if (!byAggregate.has(aggregate)) byAggregate.set(aggregate, [])
    const find = (): string[] => {
      const teams = this.#teams.get(kindKey(context, aggregate))?.values() ?? []
      return [...new Set(Array.from(teams, (team) => this.#choose(team, context, partition)))]
    }
    return (byAggregate.get(aggregate)![partition] ??= find())
  }

  #choose({ leader, nodes }: Team, context: string, partition: number): string {
    const owner = this.#owners.get(context)?.[partition]
    return leader ?? (owner !== undefined && nodes.includes(owner) ? owner : nodes[partition % nodes.length]!)
  }
}

function kindKey(context: string, aggregate: string): string {
  return `${context}\0${aggregate}`
}

function teamsOf(members: readonly Member[]): Map<string, Map<string, Team>> {
  const teams = new Map<string, Team>()
  for (const member of members) {
    const { subscriptions = [], sources = [] } = metadataSchema.safeParse(member.metadata).data ?? {}
    for (const [index, { ordered, kinds: indexes }] of sources.entries()) {
      const code = indexes.flatMap((kind) => publishedBy(member)[kind] ?? [])
      const kinds = code.map(({ context, name }) => kindKey(context, name)).sort()
      const revisions = code.reduce((sum, { revision }) => sum + revision, 0)
      const eventTypes = code.reduce((sum, { events }) => sum + events, 0)
      const eventFields = code.reduce((sum, each) => sum + each.eventFields, 0)
      const team = { name: subscriptions[index]!, ordered, kinds, revisions, eventTypes, eventFields }
      const key = JSON.stringify(team)
      if (!teams.has(key)) teams.set(key, { ...team, nodes: [], leader: undefined })
      teams.get(key)!.nodes.push(member.node)
    }
  }
  const bestFirst = [...teams]
    .sort(([aKey, a], [bKey, b]) => newestFirst(a, b) || (aKey < bKey ? -1 : 1))
    .map(([, team]) => team)
  const byKind = new Map<string, Map<string, Team>>()
  for (const team of bestFirst) {
    for (const kind of team.kinds) {
      if (!byKind.has(kind)) byKind.set(kind, new Map())
      if (!byKind.get(kind)!.has(team.name)) byKind.get(kind)!.set(team.name, team)
    }
  }
  chooseLeaders(
    bestFirst.filter((team) => team.ordered && team.kinds.some((kind) => byKind.get(kind)!.get(team.name) === team)),
  )
  return byKind
}

function newestFirst(a: Team, b: Team): number {
  return b.revisions - a.revisions || b.eventTypes - a.eventTypes || b.eventFields - a.eventFields
}

/** Each subscription prefers nodes by a hash, so few move when a member joins. No node gets more than an even share. */
function chooseLeaders(teams: readonly Team[]): void {
  const counts = new Map<string, number>()
  for (const team of teams) {
    const evenShare = Math.ceil(teams.length / team.nodes.length)
    const preferred = team.nodes.map((node) => `${hash('sha256', `${node} ${team.name}`)} ${node}`).sort()
    const nodes = preferred.map((text) => text.slice(text.indexOf(' ') + 1))
    team.leader = nodes.find((node) => (counts.get(node) ?? 0) < evenShare) ?? nodes[0]!
    counts.set(team.leader, (counts.get(team.leader) ?? 0) + 1)
  }
}
