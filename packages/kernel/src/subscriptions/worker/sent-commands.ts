const MAX_FIRST = 50_000
const GENERATION_SIZE = 25_000

/**
 * The commands without a key that one call has sent. A schedule's run may send millions, so only the first and the
 * latest are kept. The first show a second pass over all aggregates, and the latest show a repeat within a pass.
 */
export class SentCommands {
  readonly #first = new Set<string>()
  /** Two generations, so that dropping one never forgets the commands that were just sent. */
  #older = new Set<string>()
  #latest = new Set<string>()

  has(command: string): boolean {
    return this.#first.has(command) || this.#older.has(command) || this.#latest.has(command)
  }

  add(command: string): void {
    if (this.#first.size < MAX_FIRST) return void this.#first.add(command)
    if (this.#latest.size === GENERATION_SIZE) [this.#older, this.#latest] = [this.#latest, new Set()]
    this.#latest.add(command)
  }

  delete(command: string): void {
    for (const part of [this.#first, this.#older, this.#latest]) part.delete(command)
  }
}
