import { isUtf8 } from 'node:buffer'
import { BoundedBytes } from './bounded-bytes.ts'
import type { EncodedJson } from './json-bytes.ts'

const LINE_FEED = 0x0a

export interface LineReader {
  line(json: EncodedJson): void
  /** Called instead of `line` for a line over the limit, with its first bytes. */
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

  /** The buffered bytes of the unfinished line. */
  get keptBytes(): number {
    return this.#partial.keptBytes
  }

  /** Returns the start of the unfinished line, and skips the rest of that line. */
  drop(): Buffer {
    return this.#partial.drop()
  }

  /** Returns whether the chunk finished a line. */
  push(chunk: Buffer): boolean {
    const last = chunk.lastIndexOf(LINE_FEED)
    let start = 0
    while (start <= last) {
      // One decoding for all the whole lines costs far less than one for each.
      if (this.#partial.isEmpty && last - start <= this.maxLineBytes && this.#emitAll(chunk.subarray(start, last)))
        break
      const end = chunk.indexOf(LINE_FEED, start)
      this.#partial.add(chunk.subarray(start, end))
      this.endLine()
      start = end + 1
    }
    if (last + 1 < chunk.length) this.#partial.add(chunk.subarray(last + 1))
    return last >= 0
  }

  /** Call this at the end of the stream too, since the last line needs no line feed. */
  endLine(): void {
    if (this.#partial.isTooLong) this.reader.longLine(this.#partial.take())
    else this.#emit(this.#partial.take())
  }

  #emitAll(lines: Buffer): boolean {
    if (!isUtf8(lines)) return false
    for (const line of lines.toString().split('\n')) this.#emit(line)
    return true
  }

  #emit(line: EncodedJson): void {
    const codeAt = (index: number): number => (typeof line === 'string' ? line.charCodeAt(index) : line[index]!)
    let blanks = 0
    while (blanks < line.length && isSpace(codeAt(blanks))) blanks++
    if (blanks < line.length) this.reader.line(line)
  }
}

function isSpace(code: number): boolean {
  return code === 0x20 || code === 0x09 || code === 0x0d
}
