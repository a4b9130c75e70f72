import type { Member } from './ports/lease-store.ts'
import type { Notice } from './ports/observer.ts'
import type { Runtime } from './runtime.ts'
import { errorText } from './text.ts'

interface Complaint {
  readonly message: string
  readonly at: number
}

interface Peer {
  connecting: boolean
  triedAt: number
  problem: string | undefined
  /** The channel's last complaint about it, such as a secret that it does not take. */
  complaint?: Complaint | undefined
}

const COMPLAINT_MS = 10_000

/** Connects to members before the first forward needs them, and says which of them cannot be reached. */
export class PeerWatch {
  readonly #peers = new Map<string, Peer>()
  /** Since when each other member has been seen under this node's own address. */
  #twins = new Map<string, number>()
  #twinProblem: string | undefined
  /** The channel's last complaint about itself, such as a new certificate that it cannot use. */
  #ownComplaint: Complaint | undefined
  #stopped = false

  constructor(private readonly runtime: Runtime) {}

  get unreachable(): string[] {
    return [...this.#peers].filter(([, peer]) => peer.problem).map(([address]) => address)
  }

  get problems(): string[] {
    const since = this.runtime.clock.now() - COMPLAINT_MS
    const recent = (complaint?: Complaint) => (complaint && complaint.at > since ? complaint.message : undefined)
    const ofPeers = [...this.#peers.values()].map(({ problem, complaint }) => problem ?? recent(complaint))
    return [...ofPeers, this.#twinProblem, recent(this.#ownComplaint)].flatMap((problem) => problem ?? [])
  }

  /** Passes the channel's notices on, and keeps those about a member or itself for the status. */
  readonly notify = (notice: Notice): void => {
    if (notice.level !== 'info') {
      const complaint = { message: notice.message, at: this.runtime.clock.now() }
      const peer = this.#peers.get(notice.subject ?? '')
      if (peer) peer.complaint = complaint
      if (notice.subject === undefined) this.#ownComplaint = complaint
    }
    this.runtime.reporter.notify(notice)
  }

  update(members: readonly Member[], self: Member): void {
    if (this.#stopped) return
    const others = members.filter((member) => member.node !== self.node)
    const addresses = new Set(others.map((member) => member.address))
    for (const address of this.#peers.keys()) {
      if (addresses.has(address)) continue
      this.#peers.delete(address)
      this.runtime.settings.channel.forget(address)
    }
    for (const { address, leaving } of others) if (address !== self.address && !leaving) this.#connect(address)
    this.#watchTwins(others.filter((member) => member.address === self.address))
  }

  stop(): void {
    this.#stopped = true
    this.#peers.clear()
  }

  #connect(address: string): void {
    const { clock, settings } = this.runtime
    const peer = this.#peers.get(address) ?? { connecting: false, triedAt: -Infinity, problem: undefined }
    this.#peers.set(address, peer)
    if (settings.channel.isConnected(address)) return reached(peer)
    if (peer.connecting || clock.now() - peer.triedAt < settings.renewIntervalMs / 2) return
    peer.connecting = true
    peer.triedAt = clock.now()
    settings.channel
      .connect(address)
      .then(
        () => reached(peer),
        (error: unknown) => {
          if (this.#peers.get(address) !== peer) return
          // The channel has named the cause, such as a certificate, and a guess beside it would only mislead.
          if (peer.complaint && peer.complaint.at >= peer.triedAt) return void (peer.problem = peer.complaint.message)
          peer.problem = this.#report(
            address,
            `The member at ${address} cannot be reached (${errorText((error as Error).cause ?? error)}). ` +
              `If it has ended without stop(), its partitions move within ${settings.leaseTtlMs} ms. ` +
              'If it is running, check the address that it advertises, and the firewall.',
          )
        },
      )
      .finally(() => (peer.connecting = false))
  }

  /** This node's earlier life leaves such a row too, but that one runs out. */
  #watchTwins(twins: readonly Member[]): void {
    const now = this.runtime.clock.now()
    this.#twins = new Map(twins.map(({ node }) => [node, this.#twins.get(node) ?? now]))
    const twin = twins.find(({ node }) => now - this.#twins.get(node)! > this.runtime.settings.leaseTtlMs)
    this.#twinProblem =
      twin &&
      this.#report(
        twin.address,
        `The member ${twin.node} cannot be reached, since it advertises this node's own address, ${twin.address}. ` +
          'Give each node an address under which the others can reach it.',
      )
  }

  #report(subject: string, message: string): string {
    this.runtime.reporter.notify({ level: 'warn', kind: 'peer-unreachable', subject, message })
    return message
  }
}

function reached(peer: Peer): void {
  if (peer.problem) peer.complaint = undefined
  peer.problem = undefined
}
