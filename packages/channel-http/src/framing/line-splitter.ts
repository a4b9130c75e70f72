import { BoundedBytes } from './bounded-bytes.ts'

const LINE_FEED = 0x0a

export interface LineReader {
  line(bytes: Buffer): void
  /** Stands in for a line over the limit, of which only the first bytes were kept. */
  longLine(head: Buffer): void
}

/** Cuts chunks into lines and drops the blank ones. It works on bytes, so a chunk may end inside a character. */
export class LineSplitter {
  readonly #partial: BoundedBytes

  constructor(
    private readonly maxLineBytes: number,
    private readonly reader: LineReader,
  ) {
    this.#partial = new BoundedBytes(maxLineBytes)
  }

  get isMidLine(): boolean {
    return !this.#partial.isEmpty
  }

  /** Says whether the chunk finished a line. */
  push(chunk: Buffer): boolean {
    let start = 0
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      const bytes = chunk.subarray(start, end)
      start = end + 1
      if (this.#partial.isEmpty && bytes.length <= this.maxLineBytes) {
        this.#emit(bytes)
      } else {
        this.#partial.add(bytes)
        this.endLine()
      }
    }
    if (start < chunk.length) this.#partial.add(chunk.subarray(start))
    return start > 0
  }

  /** Also for the end of the stream, since its last line needs no line feed. */
  endLine(): void {
    if (this.#partial.isTooLong) this.reader.longLine(this.#partial.take())
    else this.#emit(this.#partial.take())
  }

  #emit(bytes: Buffer): void {
    let blanks = 0
    while (blanks < bytes.length && isSpace(bytes[blanks]!)) blanks++
    if (blanks < bytes.length) this.reader.line(bytes)
  }
}

function isSpace(byte: number): boolean {
  return byte === 0x20 || byte === 0x09 || byte === 0x0d
}
