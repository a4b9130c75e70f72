/** A handler's work, the same for every contender. */
export class Totals {
  readonly byAccount = new Map<string, number>()
  events = 0

  add(id: string, amount: number): void {
    this.byAccount.set(id, (this.byAccount.get(id) ?? 0) + amount)
    this.events++
  }

  get amount(): number {
    return [...this.byAccount.values()].reduce((sum, amount) => sum + amount, 0)
  }
}
