import { isUtf8 } from 'node:buffer'
import { errorText } from '@wow/cluster-core/toolkit'
import { HEAD_BYTES } from './bounded-bytes.ts'

const LEADING_SEQ = /^\s*\{\s*"seq"\s*:\s*(-?\d{1,16})\s*[,}]/

/** Gives the value, or an error that says why the bytes are not JSON. */
export function parseJson(bytes: Buffer): unknown {
  const text = bytes.toString()
  // Decoding turns broken bytes into U+FFFD, which would quietly change a command.
  if (text.includes('\uFFFD') && !isUtf8(bytes)) return new SyntaxError('it is not valid UTF-8')
  try {
    return JSON.parse(text)
  } catch (error) {
    return new SyntaxError(`it is not valid JSON (${errorText(error)})`)
  }
}

/** The `seq` of a line that cannot be read as a whole. */
export function leadingSeq(bytes: Buffer): number | undefined {
  const seq = Number(LEADING_SEQ.exec(bytes.toString('latin1', 0, HEAD_BYTES))?.[1])
  return Number.isSafeInteger(seq) ? seq : undefined
}

/**
 * The start of a forward or a reply. A template would put each number's text into V8's cache of those, where it would
 * outlive the minor collections and swell the heap.
 */
export function opening(seq: number | undefined): string {
  return seq === undefined ? '{' : `{"seq":${JSON.stringify(seq)},`
}
