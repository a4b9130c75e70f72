const DONE: IteratorResult<string> = { done: true, value: undefined }

/** A request body with no buffer of its own. undici asks for the next chunk only while the stream takes data. */
export class PulledBody implements AsyncIterableIterator<string> {
  #deliver: ((result: IteratorResult<string>) => void) | undefined
  #hasEnded = false

  /** `first` is sent even if the body ends before undici has asked for a chunk. */
  constructor(
    private readonly onWanted: () => void,
    private first?: string,
  ) {}

  get isWanted(): boolean {
    return this.#deliver !== undefined
  }

  /** Call only while `isWanted` is true. */
  write(chunk: string): void {
    this.#yield({ done: false, value: chunk })
  }

  end(): void {
    this.#hasEnded = true
    this.#yield(DONE)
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

  #yield(result: IteratorResult<string>): void {
    this.#deliver?.(result)
    this.#deliver = undefined
  }
}
