/** Which traffic a fault hits. */
export interface FaultScope {
  /** The sender's address. Default: anyone. */
  readonly from?: string
  /** The receiver's address. Default: anyone. */
  readonly to?: string
  /** The chance that it hits a given forward or signal. Default: 1. */
  readonly probability?: number
  /** Heals after hitting this many forwards. It then spares signals, except in `dropSignals`. Default: no limit. */
  readonly times?: number
}

export type Link = Pick<FaultScope, 'from' | 'to'>

/** Before the receiver gets the forward, or after it has answered. */
export type Moment = 'before-delivery' | 'after-delivery'

export type FaultKind = 'delay' | 'cap' | 'cut' | 'black-hole' | 'drop signal' | `${'drop' | 'reset'} ${Moment}`

interface Fault extends FaultScope {
  readonly kind: FaultKind
  readonly amount: number
  hitCount: number
}

/** The active faults. A fault's `amount` is its delay in milliseconds, or its stream limit. */
export class Faults {
  readonly #faults = new Set<Fault>()

  constructor(private readonly random: () => number) {}

  /** Returns a function that heals the fault. */
  add(kind: FaultKind, scope: FaultScope, amount = 0): () => void {
    const fault = { ...scope, kind, amount, hitCount: 0 }
    this.#faults.add(fault)
    return () => void this.#faults.delete(fault)
  }

  clear(): void {
    this.#faults.clear()
  }

  /** Applies the first matching fault and returns its amount. Signals skip faults with `times`. */
  apply(kind: FaultKind, from: string, to: string, traffic?: 'signal'): number | undefined {
    for (const fault of this.#faults) {
      if (!matches(fault, kind, from, to) || (traffic === 'signal' && fault.times !== undefined)) continue
      if (fault.probability !== undefined && this.random() >= fault.probability) continue
      if (++fault.hitCount >= (fault.times ?? Infinity)) this.#faults.delete(fault)
      return fault.amount
    }
    return undefined
  }

  /** The amount of the first matching fault that has neither `probability` nor `times`. Changes nothing. */
  permanentAmount(kind: FaultKind, from: string, to: string): number | undefined {
    const isPermanent = ({ probability = 1, times }: Fault) => probability === 1 && times === undefined
    return [...this.#faults].find((fault) => matches(fault, kind, from, to) && isPermanent(fault))?.amount
  }

  hits(kind: FaultKind, from: string, to: string): boolean {
    return this.apply(kind, from, to) !== undefined
  }
}

function matches(fault: Fault, kind: FaultKind, from: string, to: string): boolean {
  return fault.kind === kind && covers(fault, from, to)
}

export function covers(link: Link, from: string, to: string): boolean {
  return (link.from ?? from) === from && (link.to ?? to) === to
}
