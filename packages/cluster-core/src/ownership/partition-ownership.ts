// Decides which node owns each partition. There is no leader: each node renews its own leases, reads all leases,
// computes the same plan as the others, and acquires or hands off its own partitions.
import { isDeepStrictEqual } from 'node:util'
import { MemberHistory } from '../insight/member-history.ts'
import { parseFrozen } from '../json.ts'
import { MemberTokens } from '../member-tokens.ts'
import type { PeerWatch } from '../peer-watch.ts'
import type { Member, Routes } from '../ports/lease-store.ts'
import { shielded } from '../reporter.ts'
import type { Runtime } from '../runtime.ts'
import type { Deadline } from '../time/deadline-queue.ts'
import { CutOffWatch } from './cut-off-watch.ts'
import { LeaseClient } from './lease-client.ts'
import { LeaseGroup } from './lease-group.ts'
import { Membership } from './membership.ts'
import { Poller, type PollPace } from './poller.ts'
import { unreachablePeersOf, withUnreachablePeers } from './reachability.ts'

const UNSETTLED_POLL_MS = 100
const MIN_POLL_MS = 40

export class PartitionOwnership {
  readonly groups: ReadonlyMap<string, LeaseGroup>
  readonly cutOffWatch: CutOffWatch
  readonly history: MemberHistory
  readonly membership: Membership
  readonly tokens = new MemberTokens()
  readonly #store: LeaseClient
  readonly #poller: Poller
  #self: Member
  #partitions: number
  #members: Routes['members'] = []
  #leases: Routes['leases'] = []
  #nextRenewal: Deadline | undefined
  #renewing = true
  #isClient = false
  #unfitness: string | undefined
  #unsettledSince: number | undefined
  #pollError: unknown

  constructor(
    private readonly runtime: Runtime,
    private readonly peers: Pick<PeerWatch, 'update' | 'reported'>,
  ) {
    const { contexts, metadata, partitions } = runtime.settings
    this.#partitions = partitions
    this.#store = new LeaseClient(runtime)
    this.history = new MemberHistory(runtime.clock)
    this.membership = new Membership(runtime, () => this.#announceRoutes())
    this.#poller = new Poller(runtime.deadlines, () => this.#poll())
    this.#self = { node: runtime.node, address: '', contexts, leaving: false, metadata: { ...metadata, partitions } }
    this.cutOffWatch = new CutOffWatch(
      runtime,
      () => this.others,
      () => this.#renew(),
    )
    this.groups = new Map(
      contexts.map((context) => [context, new LeaseGroup(runtime, this.#store, this.cutOffWatch, context)]),
    )
  }

  /** The partition count. A client learns it from the members. */
  get partitions(): number {
    return this.#partitions
  }

  /** This node as a member. Its address is empty until it joins. */
  get self(): Member {
    return this.#self
  }

  /** The members with other addresses. This leaves out this node, and a member left over from before its restart. */
  get others(): Member[] {
    return this.#members.filter(({ address }) => address !== this.#self.address)
  }

  /** `members` and `leases` are from the last read of the routes. */
  get members(): Routes['members'] {
    return this.#members
  }

  get leases(): Routes['leases'] {
    return this.#leases
  }

  /** The last poll failed, so there may be members that this node does not know of. */
  get isStale(): boolean {
    return this.#pollError !== undefined
  }

  member(node: string): Member | undefined {
    return this.#members.find((member) => member.node === node)
  }

  /** Every partition was with its planned owner when the routes were last read. */
  get settled(): boolean {
    return [...this.groups.values()].every((group) => group.routes.settled)
  }

  get problems(): string[] {
    if (this.#isClient) {
      const absence = `The lease store lists no node of "${this.runtime.settings.service}". None is running, or none can write to the store.`
      return [...this.#store.problems, ...(this.#members.length > 0 ? [] : [absence])]
    }
    const isMember = this.#members.some((member) => member.node === this.runtime.node)
    const absence = isMember ? [] : ['The lease store does not list this node as a member.']
    return [
      ...this.#store.problems,
      ...absence,
      ...(this.#unfitness === undefined ? [] : [this.#unfitness]),
      ...[...this.groups.values()].flatMap((group) => group.problems),
    ]
  }

  /** Problems that leave this node ready, since it still answers its own callers. */
  get warnings(): string[] {
    if (![...this.groups.values()].some((group) => group.routes.isIsolated(this.runtime.node))) return []
    return [
      `The other members report that they cannot reach this node at ${this.#self.address}, so it leaves its partitions to them. ` +
        'Check the address that it advertises, its certificate or secret, and the firewall.',
    ]
  }

  async open(): Promise<void> {
    await this.#store.open()
    await this.#store.fixPartitions()
  }

  /** For a client: follows the routes from now on, without becoming a member. */
  async observe(): Promise<void> {
    this.#isClient = true
    await this.#store.open()
    await this.refresh()
    if (this.isStale) throw this.#pollError
  }

  /** Becomes a member and takes what is free. What others hold arrives later, as they hand it off. */
  async join(address: string): Promise<void> {
    const { clock, settings } = this.runtime
    this.#self = { ...this.#self, address }
    await this.#renew()
    this.cutOffWatch.start()
    await this.refresh()
    if (this.isStale) throw this.#pollError
    const until = clock.now() + settings.renewIntervalMs
    await Promise.all([...this.groups.values()].map((group) => group.prepared(until)))
  }

  /** Resolves when the routes have been read again, or that has failed. Callers share one read. */
  refresh(): Promise<void> {
    return this.#poller.request()
  }

  /** Hands off every partition, awaits the other work, and ends the membership. It goes on reading routes, for the commands still open. */
  async leave(otherWork?: Promise<void>): Promise<void> {
    this.#self = { ...this.#self, leaving: true }
    // First the routes must show the next owners, since this node's own commands go to them from now on.
    await this.#renew().then(
      () => this.refresh(),
      () => {},
    )
    await Promise.all([...Array.from(this.groups.values(), (group) => group.leave()), otherWork])
    this.#renewing = false
    this.cutOffWatch.stop()
    this.runtime.deadlines.cancel(this.#nextRenewal)
    await this.#store.leave()
  }

  async close(): Promise<void> {
    await this.#poller.stop()
    await this.#store.close()
  }

  /** The next renewal does not wait for this one, so one that hangs costs no lease. */
  async #renew(): Promise<void> {
    const { clock, deadlines, settings } = this.runtime
    const issuedAt = clock.now()
    this.#reportIfLate(issuedAt - (this.#nextRenewal?.at ?? issuedAt))
    deadlines.cancel(this.#nextRenewal)
    if (this.#renewing) {
      this.#nextRenewal = deadlines.add(issuedAt + settings.renewIntervalMs, () => void this.#renew().catch(() => {}))
    }
    const tenures = [...this.groups.values()].flatMap((group) => group.tenures)
    shielded(() => (this.#unfitness = settings.unfitness?.()))
    this.cutOffWatch.renewalIssued()
    const renewed = await this.#store.renew(
      this.tokens.addTo(this.#unfitness === undefined ? this.#self : { ...this.#self, leaving: true }),
      tenures.map((tenure) => tenure.lease),
    )
    this.cutOffWatch.renewalSucceeded(clock.now() - issuedAt)
    this.membership.extend(issuedAt)
    const kept = new Set(renewed.map(({ context, partition }) => `${partition} ${context}`))
    for (const tenure of tenures) {
      if (kept.has(`${tenure.lease.partition} ${tenure.lease.context}`)) tenure.extend(issuedAt)
      else tenure.lose('the store no longer lists this node as its holder')
    }
  }

  #reportIfLate(lateMs: number): void {
    const { leaseTtlMs, renewIntervalMs } = this.runtime.settings
    if (lateMs < (leaseTtlMs - renewIntervalMs) / 3) return
    const message =
      `This process stalled for at least ${Math.round(lateMs)} ms, and it loses its leases after about ${leaseTtlMs - renewIntervalMs} ms. ` +
      'Move long synchronous work off the event loop, give the process more CPU, or raise leaseTtlMs.'
    this.runtime.reporter.notify({ level: 'warn', kind: 'event-loop-stalled', message })
  }

  async #poll(): Promise<PollPace> {
    const { renewIntervalMs } = this.runtime.settings
    try {
      const routes = this.tokens.takeFrom(await this.#store.routes())
      this.#leases = routes.leases
      this.#members = routes.members
        .map((member) => ({ ...member, metadata: this.#stableMetadata(member) }))
        .sort((a, b) => (a.node < b.node ? -1 : 1))
      if (this.#isClient) this.#partitions = Number(this.#members[0]?.metadata.partitions ?? this.#partitions)
      this.history.update(this.#members)
      this.peers.update(this.#members, this.#self)
      this.#publishUnreachablePeers()
      const wanted = [...this.groups.values()].map((group) => ({
        group,
        partitions: group.reconcile(routes, this.#partitions),
      }))
      for (const message of this.warnings) this.runtime.reporter.notify({ level: 'warn', kind: 'isolated', message })
      for (const { group, partitions } of wanted) if (partitions.length > 0) await group.acquire(partitions)
      this.#store.forgetAcquireFailure()
      this.#pollError = undefined
      this.#announceRoutes()
      return { pauseMs: this.#pauseAfter(routes), minPauseMs: MIN_POLL_MS }
    } catch (error) {
      // Poll a failing store slowly, however many failed forwards ask for a refresh.
      this.#pollError = error
      return { pauseMs: renewIntervalMs / 2, minPauseMs: renewIntervalMs / 2 }
    }
  }

  #publishUnreachablePeers(): void {
    const { reported } = this.peers
    if (this.#isClient || this.#self.leaving || isDeepStrictEqual(reported, unreachablePeersOf(this.#self))) return
    this.#self = withUnreachablePeers(this.#self, reported)
    this.#renew().catch(() => {})
  }

  #announceRoutes(): void {
    shielded(() => this.runtime.settings.onRoutes?.())
  }

  /** Keeps the same frozen object while it is unchanged, so that readers can share it and use it as a cache key. */
  #stableMetadata({ node, metadata }: Member): Member['metadata'] {
    // A store that gives frozen metadata does this itself.
    if (Object.isFrozen(metadata)) return metadata
    const known = this.member(node)?.metadata
    const json = JSON.stringify(metadata)
    if (known && JSON.stringify(known) === json) return known
    return parseFrozen(json) as Member['metadata']
  }

  #pauseAfter({ members, leases }: Routes): number {
    const { clock, settings } = this.runtime
    const now = clock.now()
    this.#unsettledSince = this.settled ? undefined : (this.#unsettledSince ?? now)
    // A hand-off or a crash is resolved within this time. After that, fast polling would not help.
    const pollFast = now < (this.#unsettledSince ?? -Infinity) + settings.drainTimeoutMs + settings.leaseTtlMs
    // A row that is about to expire belongs to a node that has crashed, so poll again right after it expires.
    const firstExpiry = [...members, ...leases].reduce((least, row) => Math.min(least, row.expiresInMs), Infinity)
    return Math.min(
      settings.renewIntervalMs,
      pollFast ? UNSETTLED_POLL_MS : Infinity,
      Math.max(firstExpiry + 1, MIN_POLL_MS),
    )
  }
}
