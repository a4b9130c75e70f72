const MAX_PER_PART = 50_000

/**
 * The commands without a key that one call has sent. A schedule's run may send millions, so only the first and the
 * latest are kept. The first show a second pass over all aggregates, and the latest show a repeat within a pass.
 */
export class SentCommands {
  readonly #first = new Set<string>()
  readonly #latest = new Set<string>()

  has(command: string): boolean {
    return this.#first.has(command) || this.#latest.has(command)
  }

  add(command: string): void {
    if (this.#first.size < MAX_PER_PART) return void this.#first.add(command)
    if (this.#latest.size === MAX_PER_PART) this.#latest.clear()
    this.#latest.add(command)
  }

  delete(command: string): void {
    this.#first.delete(command)
    this.#latest.delete(command)
  }
}
