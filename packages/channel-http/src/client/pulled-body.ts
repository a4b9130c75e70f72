const DONE: IteratorResult<string> = { done: true, value: undefined }

/** A request body with no buffer of its own. undici asks for the next chunk only while the stream takes data. */
export class PulledBody implements AsyncIterableIterator<string> {
  #deliver: ((result: IteratorResult<string>) => void) | undefined
  #hasEnded = false

  /** `first` goes out even if the body ends before undici has asked. */
  constructor(
    private readonly onWanted: () => void,
    private first?: string,
  ) {}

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
      const { first } = this
      this.first = undefined
      if (first !== undefined) return resolve({ done: false, value: first })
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
