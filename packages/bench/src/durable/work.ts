// The same work for every contender: deposits that are validated, deduplicated by request id, and durable.
import { z } from 'zod'

export interface Work {
  /** `fresh` gives each command an account that nobody has used. `skewed` sends about half to 3% of 1,000 accounts. */
  readonly accounts: number | 'fresh' | 'skewed'
  /** `io` asks a stand-in for another service first. `duplicate` repeats a request id that has committed. */
  readonly operation: 'deposit' | 'read' | 'io' | 'rejection' | 'duplicate'
  readonly noteBytes: number
  /** Beside the balance. No command touches it. */
  readonly stateBytes: number
}

export const USUAL_WORK: Work = { accounts: 1000, operation: 'deposit', noteBytes: 70, stateBytes: 0 }

export interface DurableConfig {
  readonly work: Work
  /** This process's number among its contender's, and how many there are. */
  readonly index: number
  readonly processes: number
  /** A PostgreSQL URL, or for SQLite a path. */
  readonly database: string
}

export const depositSchema = z.object({ amount: z.int().positive(), note: z.string() })

export interface Deposit {
  readonly id: string
  readonly requestId: string
  readonly body: z.infer<typeof depositSchema>
}

/** What each account holds before reads or duplicates begin. */
export const OPENING_AMOUNT = 7

/** Makes one process's deposits. */
export class Deposits {
  readonly #config: DurableConfig
  readonly #note: string
  #count = 0

  constructor(config: DurableConfig) {
    this.#config = config
    this.#note = ''.padEnd(config.work.noteBytes, 'For the rent. ')
  }

  next(): Deposit {
    const { index, work } = this.#config
    const count = ++this.#count
    const id = `account-${work.accounts === 'fresh' ? `${index}-${count}` : pick(work.accounts)}`
    if (work.operation === 'duplicate') return this.#opening(id)
    return { id, requestId: `request-${index}-${count}`, body: { amount: 1 + (count % 97), note: this.#note } }
  }

  /** Reads and duplicates need accounts that exist, which the first process opens. */
  openings(): Deposit[] {
    const { index, work } = this.#config
    if (index > 0 || (work.operation !== 'read' && work.operation !== 'duplicate')) return []
    return Array.from({ length: work.accounts as number }, (_, account) => this.#opening(`account-${account}`))
  }

  #opening(id: string): Deposit {
    return { id, requestId: 'opening', body: { amount: OPENING_AMOUNT, note: this.#note } }
  }
}

function pick(accounts: number | 'skewed'): number {
  return Math.floor(accounts === 'skewed' ? 1000 ** Math.random() - 1 : accounts * Math.random())
}

/** Stands in for a quick call to another service. */
export function askElsewhere(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve))
}

export function check(holds: boolean, what: unknown): void {
  if (!holds) throw new Error(`A wrong answer: ${JSON.stringify(what)}`)
}
