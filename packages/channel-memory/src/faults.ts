/** Which traffic a fault hits. */
export interface FaultScope {
  /** The sender's address. Default: anyone. */
  readonly from?: string
  /** The receiver's address. Default: anyone. */
  readonly to?: string
  /** The chance that it hits a given forward or signal. Default: 1. */
  readonly probability?: number
  /** How many forwards it hits before it heals by itself. It then spares signals, except in `dropSignals`. Default: no limit. */
  readonly times?: number
}

export type Link = Pick<FaultScope, 'from' | 'to'>

/** Before the receiver gets the forward, or after it has answered. */
export type Moment = 'before-delivery' | 'after-delivery'

export type FaultKind = 'delay' | 'cap' | 'cut' | 'black-hole' | 'drop signal' | `${'drop' | 'reset'} ${Moment}`

interface Fault extends FaultScope {
  readonly kind: FaultKind
  readonly amount: number
  hits: number
}

/** The faults in force. */
export class Faults {
  readonly #faults = new Set<Fault>()

  constructor(private readonly random: () => number) {}

  /** Returns the way to heal it. */
  add(kind: FaultKind, scope: FaultScope, amount = 0): () => void {
    const fault = { ...scope, kind, amount, hits: 0 }
    this.#faults.add(fault)
    return () => void this.#faults.delete(fault)
  }

  clear(): void {
    this.#faults.clear()
  }

  /** The amount of the first such fault that strikes now, if one does. */
  strike(kind: FaultKind, from: string, to: string): number | undefined {
    return this.#first((fault) => fault.kind === kind && covers(fault, from, to))
  }

  /** The same for a signal, which must not use up a fault that was counted out for forwards. */
  strikeSignal(kind: FaultKind, from: string, to: string): number | undefined {
    return this.#first((fault) => fault.kind === kind && covers(fault, from, to) && fault.times === undefined)
  }

  /** The amount of the first such fault that hits all traffic on the link. Asking uses up nothing. */
  steady(kind: FaultKind, from: string, to: string): number | undefined {
    const isSteady = ({ probability = 1, times }: Fault) => probability === 1 && times === undefined
    return [...this.#faults].find((fault) => fault.kind === kind && covers(fault, from, to) && isSteady(fault))?.amount
  }

  strikes(kind: FaultKind, from: string, to: string): boolean {
    return this.strike(kind, from, to) !== undefined
  }

  #first(applies: (fault: Fault) => boolean): number | undefined {
    for (const fault of this.#faults) {
      if (!applies(fault)) continue
      if (fault.probability !== undefined && this.random() >= fault.probability) continue
      if (++fault.hits >= (fault.times ?? Infinity)) this.#faults.delete(fault)
      return fault.amount
    }
    return undefined
  }
}

export function covers(link: Link, from: string, to: string): boolean {
  return (link.from ?? from) === from && (link.to ?? to) === to
}
