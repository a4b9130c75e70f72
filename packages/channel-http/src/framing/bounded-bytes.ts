/** Enough of a line to hold its `seq`. */
export const HEAD_BYTES = 64

/** Roughly what a `Buffer` object costs. */
const CHUNK_OVERHEAD_BYTES = 128

/** Collects a body or a line from its chunks. Past the limit it keeps only the head. */
export class BoundedBytes {
  #chunks: Buffer[] = []
  #length = 0
  /** A chunk is a slice of a socket read, and keeps all of that read in memory. */
  #retainedBytes = 0
  #isDropped = false
  #isTooLong = false

  constructor(readonly maxBytes: number) {}

  get isEmpty(): boolean {
    return this.#length === 0 && !this.#isDropped
  }

  get isTooLong(): boolean {
    return this.#isTooLong
  }

  get keptBytes(): number {
    return this.#length
  }

  add(chunk: Buffer): void {
    if (this.#isDropped) return
    const isNewRead = chunk.buffer !== this.#chunks.at(-1)?.buffer
    this.#retainedBytes += CHUNK_OVERHEAD_BYTES + (isNewRead ? chunk.buffer.byteLength : 0)
    this.#chunks.push(chunk)
    this.#length += chunk.length
    if (this.#length > this.maxBytes) {
      this.#isTooLong = this.#isDropped = true
      this.#compact(Math.min(this.#length, HEAD_BYTES))
    } else if (this.#retainedBytes > 2 * this.#length) this.#compact(this.#length)
  }

  /** Returns the kept bytes, and ignores further chunks until the next `take`. */
  drop(): Buffer {
    const kept = this.take()
    this.#isDropped = true
    return kept
  }

  /** Returns the kept bytes, and resets the buffer. */
  take(): Buffer {
    const chunks = this.#chunks
    this.#chunks = []
    this.#length = this.#retainedBytes = 0
    this.#isTooLong = this.#isDropped = false
    return chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks)
  }

  #compact(length: number): void {
    this.#chunks = [Buffer.concat(this.#chunks, length)]
    this.#length = this.#retainedBytes = length
  }
}
