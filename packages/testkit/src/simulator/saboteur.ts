import type { Heal, Link } from '@wow/channel-memory'
import type { TestCluster } from '../cluster/test-cluster.ts'
import type { TestNode } from '../cluster/test-node.ts'
import type { Journal } from './journal.ts'
import type { PlannedFault } from './plan.ts'
import type { SubscriptionFault } from './subscriptions/subscription-plan.ts'

type LinkFault = Extract<PlannedFault, { direction: string }>

export interface Victims {
  join(): void
  storeClockStepped(): void
  strikeSubscription(fault: SubscriptionFault, pick: number): Heal | void
}

/** Carries out the planned faults, and heals each when its time is up. */
export class Saboteur {
  /** Faults that have not yet ended. */
  pending = 0

  constructor(
    private readonly cluster: TestCluster,
    private readonly journal: Journal,
    private readonly victims: Victims,
  ) {}

  schedule(fault: PlannedFault, number: number): void {
    const { clock } = this.cluster
    this.pending++
    clock.setTimer(fault.atMs, () => {
      const node = this.#pick(fault.node)
      this.journal.note('fault', `${number}: ${describeFault(fault, node, this.#otherOf(fault, node))}`)
      const heal = this.#strike(fault, node)
      clock.setTimer(heal ? fault.forMs : 0, () => {
        if (heal) this.journal.note('fault', `${number} ends`)
        heal?.()
        this.pending--
      })
    })
  }

  #strike(fault: PlannedFault, node: TestNode | undefined): Heal | void {
    if (fault.kind === 'subscription') return this.victims.strikeSubscription(fault, fault.node)
    if (fault.kind === 'join' || node === undefined) return void this.victims.join()
    switch (fault.kind) {
      case 'crash':
        return node.kill()
      case 'leave':
        if (node.process.state === 'running') void node.stop()
        return
      case 'freeze':
        return node.freeze()
      case 'step-wall-clock':
        node.process.wallOffsetMs += fault.byMs
        return
      case 'step-store-clock':
        this.cluster.storeClockOffsetMs += fault.byMs
        return void this.victims.storeClockStepped()
      case 'store':
        return healAll((fault.everyNode ? this.cluster.nodes : [node]).map((each) => each.breakStore(fault.fault)))
      default:
        return this.#strikeLinks(fault as LinkFault, node)
    }
  }

  #strikeLinks(fault: LinkFault, node: TestNode): Heal {
    const { address } = node
    const other = this.#otherOf(fault, node)?.address
    const [out, back] = [
      { from: address, to: other },
      { from: other, to: address },
    ]
    return healAll(
      { out: [out], in: [back], both: [out, back] }[fault.direction].map((link) => this.#strikeLink(fault, link)),
    )
  }

  #strikeLink({ kind, probability, amount }: LinkFault, link: Link): Heal {
    const { network } = this.cluster
    const scope = { ...link, probability }
    if (kind === 'cut') return network.cut(link)
    if (kind === 'black-hole') return network.blackHole(link)
    if (kind === 'delay') return network.delay(amount, scope)
    if (kind === 'drop-signals') return network.dropSignals(scope)
    if (kind === 'cap-streams') return network.capStreams(amount, link)
    return network[kind.startsWith('drop') ? 'drop' : 'reset'](
      kind.endsWith('forwards') ? 'before-delivery' : 'after-delivery',
      scope,
    )
  }

  /** The other end of a link fault, unless that is every node. */
  #otherOf(fault: PlannedFault, node: TestNode | undefined): TestNode | undefined {
    const other = 'other' in fault && fault.other !== undefined ? this.#pick(fault.other) : undefined
    return other === node ? undefined : other
  }

  /** A node that is leaving can still be struck. */
  #pick(pick: number): TestNode | undefined {
    const present = this.cluster.nodes.filter((node) => node.process.state !== 'killed' && node.membership !== 'left')
    return present[pick % present.length]
  }
}

function healAll(heals: readonly Heal[]): Heal {
  return () => heals.forEach((heal) => heal())
}

function describeFault(fault: PlannedFault, victim: TestNode | undefined, other: TestNode | undefined): string {
  if (fault.kind === 'subscription')
    return `${fault.trouble} ${fault.name}${fault.trouble === 'rebuild' ? '' : `, ${fault.forMs} ms`}`
  if (fault.kind === 'join' || victim === undefined) return 'a node joins'
  const node = victim.name
  if (fault.kind === 'leave' && victim.process.state === 'frozen') return `${node} is frozen, and does not leave`
  if (fault.kind === 'store') {
    const { kind, part = 'store', probability } = fault.fault
    return `${part} ${kind} (chance ${probability}) for ${fault.everyNode ? 'every node' : node}, ${fault.forMs} ms`
  }
  if ('byMs' in fault)
    return `${fault.kind} by ${fault.byMs} ms${fault.kind === 'step-wall-clock' ? ` on ${node}` : ''}`
  if ('direction' in fault)
    return `${fault.kind} (${fault.direction}) between ${node} and ${other?.name ?? 'all'}, ${fault.forMs} ms`
  return `${fault.kind} ${node}${fault.kind === 'freeze' ? `, ${fault.forMs} ms` : ''}`
}
