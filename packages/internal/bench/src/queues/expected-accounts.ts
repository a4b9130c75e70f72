import { check, repeat, type Deposit } from '../durable/work.ts'

/** `version` counts the account's logged deposits. */
export type ReadAccount = (id: string) => Promise<{ balance: number; version: number }>

/** What the accounts hold if each deposit takes effect exactly once. */
export class ExpectedAccounts {
  readonly #byId = new Map<string, { balance: number; version: number }>()

  add(deposits: readonly Deposit[]): void {
    for (const { id, body } of deposits) {
      const { balance, version } = this.#byId.get(id) ?? { balance: 0, version: 0 }
      this.#byId.set(id, { balance: balance + body.amount, version: version + 1 })
    }
  }

  /** Throws if any account holds something else. */
  async verify(read: ReadAccount): Promise<void> {
    const accounts = [...this.#byId]
    await repeat(accounts.length, 256, async (index) => {
      const [id, expected] = accounts[index]!
      const found = await read(id)
      check(found.balance === expected.balance && found.version === expected.version, { id, expected, found })
    })
  }
}
