const DONE: IteratorResult<string> = { done: true, value: undefined }

/** A request body with no buffer of its own. undici asks for the next chunk only while the stream takes data. */
export class PulledBody implements AsyncIterableIterator<string> {
  #deliver: ((result: IteratorResult<string>) => void) | undefined
  #hasEnded = false

  constructor(private readonly onWanted: () => void) {}

  get isWanted(): boolean {
    return this.#deliver !== undefined
  }

  /** Only while `isWanted`. */
  write(chunk: string): void {
    this.#hand({ done: false, value: chunk })
  }

  end(): void {
    this.#hasEnded = true
    this.#hand(DONE)
  }

  next(): Promise<IteratorResult<string>> {
    return new Promise((resolve) => {
      if (this.#hasEnded) return resolve(DONE)
      this.#deliver = resolve
      this.onWanted()
    })
  }

  [Symbol.asyncIterator](): this {
    return this
  }

  #hand(result: IteratorResult<string>): void {
    this.#deliver?.(result)
    this.#deliver = undefined
  }
}
