import type { Tally } from '../harness/participant.ts'
import { randomText } from '../harness/random-text.ts'
import { repeat, type Deposit, type DurableConfig, type Work } from './work.ts'

const DISTINCT_BODIES = 8
const SKEWED_ACCOUNTS = 1000

/** Makes one process's deposits, and keeps their total. */
export class Deposits {
  readonly #config: DurableConfig
  readonly #details: Omit<Deposit['body'], 'amount'>[]
  readonly #repeatsOpenings: boolean
  /** The first process opens the accounts that all share, and reads them back. */
  readonly #sharedAccounts: number
  readonly openings: number
  #count = 0
  #sent = 0

  constructor(config: DurableConfig) {
    const { accounts, operation, history } = config.work
    this.#config = config
    this.#details = Array.from({ length: DISTINCT_BODIES }, (_, seed) => detailsOf(config.work, seed))
    this.#repeatsOpenings = operation === 'read' || operation === 'duplicate'
    this.#sharedAccounts =
      config.index > 0 || accounts === 'fresh' ? 0 : accounts === 'skewed' ? SKEWED_ACCOUNTS : accounts
    this.openings = this.#sharedAccounts * (history ?? (this.#repeatsOpenings ? 1 : 0))
  }

  get sent(): number {
    return this.#sent
  }

  /** For a read or a duplicate, the deposit that opened an account. `suits` narrows the shared accounts. */
  next(suits?: (id: string) => boolean): Deposit {
    const { index, work } = this.#config
    const count = ++this.#count
    const account = work.accounts === 'fresh' ? count : this.#pick(work.accounts, suits)
    if (this.#repeatsOpenings) return this.#opening(account, 0)
    const amount = 1 + (count % 97)
    if (work.operation !== 'rejection') this.#sent += amount
    return { id: this.#idOf(account), requestId: `request-${index}-${count}`, body: this.#body(amount, count) }
  }

  /** Gives the accounts their history. */
  open(send: (deposit: Deposit) => Promise<unknown>): Promise<void> {
    return repeat(this.openings, 256, (number) => {
      const deposit = this.#opening(number % this.#sharedAccounts, Math.floor(number / this.#sharedAccounts))
      this.#sent += deposit.body.amount
      return send(deposit)
    })
  }

  /** Over all processes, each account is read once. */
  async tally(balanceOf: (id: string) => Promise<number>): Promise<Tally> {
    const isFresh = this.#config.work.accounts === 'fresh'
    let held = 0
    await repeat(isFresh ? this.#count : this.#sharedAccounts, 256, async (number) => {
      const balance = await balanceOf(this.#idOf(isFresh ? number + 1 : number))
      held += balance
    })
    return { sent: this.#sent, held }
  }

  #pick(accounts: number | 'skewed', suits?: (id: string) => boolean): number {
    const account = pick(accounts)
    return suits === undefined || suits(this.#idOf(account)) ? account : this.#pick(accounts, suits)
  }

  #idOf(account: number): string {
    const { index, work } = this.#config
    return work.accounts === 'fresh' ? `account-${index}-${account}` : `account-${account}`
  }

  /** No two accounts get the same amount, so a read of the wrong one shows. */
  #opening(account: number, round: number): Deposit {
    return { id: this.#idOf(account), requestId: `opening-${round}`, body: this.#body(account + 1, account) }
  }

  #body(amount: number, variant: number): Deposit['body'] {
    return { amount, ...this.#details[variant % DISTINCT_BODIES]! }
  }
}

function detailsOf({ noteBytes, lines }: Work, seed: number): Omit<Deposit['body'], 'amount'> {
  const note = randomText(noteBytes, seed)
  if (lines === undefined) return { note }
  return {
    note,
    lines: Array.from({ length: lines }, (_, line) => ({
      item: randomText(12, seed * lines + line),
      quantity: line,
      taxed: line % 3 === 0,
    })),
  }
}

function pick(accounts: number | 'skewed'): number {
  return Math.floor(accounts === 'skewed' ? SKEWED_ACCOUNTS ** Math.random() - 1 : accounts * Math.random())
}
