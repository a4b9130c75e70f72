/** Bounds open commands by count and by bytes. An empty budget admits any one command, so none is shut out for good. */
export class Budget {
  #count = 0
  #bytes = 0
  #emptied: PromiseWithResolvers<void> | undefined

  constructor(
    private readonly maxCount: number,
    private readonly maxBytes: number,
  ) {}

  get count(): number {
    return this.#count
  }

  /** No command of any size would be admitted. */
  get isFull(): boolean {
    return this.#count >= this.maxCount
  }

  take(bytes: number): boolean {
    if (this.#count > 0 && (this.isFull || this.#bytes + bytes > this.maxBytes)) return false
    this.#count++
    this.#bytes += bytes
    return true
  }

  give(bytes: number): void {
    this.#bytes -= bytes
    if (--this.#count > 0) return
    this.#emptied?.resolve()
    this.#emptied = undefined
  }

  async emptied(): Promise<void> {
    if (this.#count > 0) await (this.#emptied ??= Promise.withResolvers()).promise
  }
}
