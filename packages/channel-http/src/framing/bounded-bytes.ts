/** Enough of a line to hold its `seq`. */
export const HEAD_BYTES = 64

/** Collects a body or a line from its chunks. Past the limit it keeps only the head. */
export class BoundedBytes {
  #chunks: Buffer[] = []
  #length = 0

  constructor(readonly maxBytes: number) {}

  get isEmpty(): boolean {
    return this.#length === 0
  }

  get isTooLong(): boolean {
    return this.#length > this.maxBytes
  }

  add(chunk: Buffer): void {
    if (this.isTooLong) return
    this.#chunks.push(chunk)
    this.#length += chunk.length
    if (this.isTooLong) this.#chunks = [Buffer.concat(this.#chunks, Math.min(this.#length, HEAD_BYTES))]
  }

  /** Gives what was kept, and starts afresh. */
  take(): Buffer {
    const chunks = this.#chunks
    this.#chunks = []
    this.#length = 0
    return chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks)
  }
}
