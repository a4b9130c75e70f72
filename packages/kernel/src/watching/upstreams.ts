// Keeps each watched aggregate's upstream with the right member: its owner, or while that cannot serve it, any other.
import { ResultCodes, type ClusterPeers, type CommandSender, type Member } from '@wow/cluster-core'
import { nameOf } from '@wow/cluster-core/internal'
import { ableMembers } from '../aggregates/published-code.ts'
import { ReadError } from '../callers/read-error.ts'
import { notExecuted } from '../data/outcomes.ts'
import type { Runtime } from '../log/log-client.ts'
import { WorkLoop } from '../log/work-loop.ts'
import { ANSWER_TIMEOUT_MS, Link } from './link.ts'
import type { Question, WatchOutcome } from './messages.ts'
import { Upstream } from './upstream.ts'
import { Watcher } from './watcher.ts'

/** How often the upstreams follow the routes, and a member that has failed is tried again. */
const REVIEW_INTERVAL_MS = 250

export type WatchingCluster = ClusterPeers & Pick<CommandSender, 'id' | 'newRequestId'>

export class Upstreams {
  readonly #byKey = new Map<string, Upstream>()
  readonly #watchers = new Set<Watcher>()
  readonly #linkOf = new Map<Upstream, Link>()
  /** By member. */
  readonly #links = new Map<string, Link>()
  /** The members whose link has failed, until they answer a ping. */
  readonly #suspects = new Map<string, { isPinging: boolean }>()
  readonly #loop: WorkLoop
  #hasStopped = false

  constructor(
    private readonly cluster: WatchingCluster,
    private readonly runtime: Runtime,
    private readonly limits: { readonly maxWatchers: number; readonly maxResultBytes: number },
  ) {
    this.#loop = new WorkLoop(runtime.deadlines, (now) => this.#review(now))
  }

  get watchers(): number {
    return this.#watchers.size
  }

  get hasStopped(): boolean {
    return this.#hasStopped
  }

  /** Gives nothing after a stop or an abort. Throws a `ReadError`. */
  open(watch: Upstream['watch'], signal: AbortSignal | undefined): Watcher | undefined {
    if (this.#hasStopped || signal?.aborted) return undefined
    if (this.#watchers.size >= this.limits.maxWatchers) {
      const message = `${this.limits.maxWatchers} watchers are open here, which is the maxWatchers`
      throw new ReadError({ status: 'not-executed', code: ResultCodes.BUSY, message })
    }
    if (this.#byKey.size + this.#links.size + this.#suspects.size === 0) this.#loop.wake()
    const upstream = this.#byKey.get(keyOf(watch)) ?? new Upstream(watch, this.runtime.deadlines)
    const watcher = new Watcher(upstream, signal, this.#leave)
    this.#byKey.set(keyOf(watch), upstream)
    this.#watchers.add(watcher)
    upstream.join(watcher)
    const link = this.#linkOf.get(upstream)
    if (link === undefined) this.#place(upstream)
    else if (upstream.needsRequest) link.add(upstream)
    return watcher
  }

  /** Ends all watchers. */
  async stop(): Promise<void> {
    this.#hasStopped = true
    this.#loop.stop()
    const closing = Array.from(this.#links.values(), (link) => link.close())
    this.#links.clear()
    for (const watcher of this.#watchers) watcher.close()
    await Promise.all(closing)
  }

  readonly #leave = (watcher: Watcher): void => {
    const { upstream } = watcher
    this.#watchers.delete(watcher)
    upstream.watchers.delete(watcher)
    if (upstream.watchers.size > 0) return
    upstream.close()
    this.#detach(upstream)
    this.#byKey.delete(keyOf(upstream.watch))
  }

  #review(now: number): number {
    for (const upstream of this.#byKey.values()) this.#place(upstream)
    for (const [node, link] of this.#links) if (link.upstreams.size === 0 && this.#links.delete(node)) void link.close()
    for (const [node, suspect] of this.#suspects) {
      const isMember = this.cluster.members().some((member) => member.node === node)
      if (!isMember || this.#byKey.size === 0) this.#suspects.delete(node)
      else if (!suspect.isPinging) void this.#ping(node, suspect)
    }
    return this.#byKey.size > 0 ? now + REVIEW_INTERVAL_MS : Infinity
  }

  async #ping(node: string, suspect: { isPinging: boolean }): Promise<void> {
    suspect.isPinging = true
    if (await this.cluster.ask(node, { watch: 'ping' } satisfies Question, ANSWER_TIMEOUT_MS))
      this.#suspects.delete(node)
    suspect.isPinging = false
  }

  #place(upstream: Upstream): void {
    const { cluster } = this
    const { watch } = upstream
    const current = this.#linkOf.get(upstream)?.node
    const partition = cluster.partitionOf(watch)
    const owner = cluster.ownerOf(watch.context, partition)
    if (current !== undefined && current === owner) return
    const able = this.#ableMembersFor(upstream)
    if (able === undefined) return
    if (current === undefined && able.length === 0) return void this.#failOnceSure(upstream)
    const healthy = able.map(({ node }) => node).filter((node) => !this.#suspects.has(node))
    const chosen = [owner, current, cluster.id, healthy[partition % healthy.length]].find((node) =>
      healthy.includes(node!),
    )
    if (chosen === undefined || chosen === current) return
    this.#detach(upstream)
    const link = this.#links.get(chosen) ?? this.#newLink(chosen)
    this.#linkOf.set(upstream, link)
    link.add(upstream)
  }

  /** Nothing if no member has the aggregate's context, which is an outage to wait out. */
  #ableMembersFor({ watch, outdated }: Upstream): Member[] | undefined {
    const members = this.cluster.members().filter(({ contexts }) => contexts.includes(watch.context))
    return members.length === 0 ? undefined : ableMembers(watch, members, outdated)
  }

  /** A node with new enough code may have joined since the members were last read. */
  async #failOnceSure(upstream: Upstream): Promise<void> {
    if (upstream.isAwaitingMembers) return
    upstream.isAwaitingMembers = true
    // The error is only for the watchers that are here now. Later ones get a request of their own.
    upstream.request()
    const { requests } = upstream
    const isFresh = await this.cluster.refreshRoutes()
    upstream.isAwaitingMembers = false
    if (!isFresh || upstream.requests !== requests || this.#ableMembersFor(upstream)?.length !== 0) return
    if (upstream.watchers.size === 0) return
    if (upstream.forgetStaleRefusals()) return this.#place(upstream)
    const message = `No live node has code that is new enough for ${nameOf(upstream.watch)}`
    upstream.receive(notExecuted(ResultCodes.OUTDATED, message))
  }

  #detach(upstream: Upstream): void {
    this.#linkOf.get(upstream)?.remove(upstream)
    this.#linkOf.delete(upstream)
  }

  #newLink(node: string): Link {
    const { cluster, runtime } = this
    const member = cluster.members().find((each) => each.node === node)!
    const link: Link = new Link(node, cluster.newRequestId(), {
      cluster,
      clock: runtime.clock,
      maxResultBytes: this.limits.maxResultBytes,
      onChange: (upstream, outcome) => this.#onChange(link, member, upstream, outcome),
      onFailure: () => this.#onFailure(link),
    })
    this.#links.set(node, link)
    return link
  }

  #onChange(link: Link, member: Member, upstream: Upstream, outcome: WatchOutcome): void {
    if ('refused' in outcome) {
      upstream.outdated.push(member)
      this.#detach(upstream)
      return this.#place(upstream)
    }
    upstream.receive(outcome)
    if (upstream.needsRequest) link.add(upstream)
  }

  #onFailure(link: Link): void {
    this.#links.delete(link.node)
    this.#suspects.set(link.node, { isPinging: false })
    for (const upstream of link.upstreams.keys()) {
      this.#linkOf.delete(upstream)
      this.#place(upstream)
    }
  }
}

function keyOf({ context, aggregate, id, revision, withState }: Upstream['watch']): string {
  return `${withState} ${revision} ${context}\0${aggregate}\0${id}`
}
