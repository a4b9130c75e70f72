import { isUtf8 } from 'node:buffer'
import { errorText } from '@wow/cluster-core/toolkit'
import { HEAD_BYTES } from './bounded-bytes.ts'

const LEADING_SEQ = /^\s*\{\s*"seq"\s*:\s*(-?\d{1,16})\s*[,}]/

/** A string if it is already known to be valid UTF-8. */
export type EncodedJson = string | Buffer

/** Returns the value, or returns (not throws) an error that says why the input is not JSON. */
export function parseJson(json: EncodedJson): unknown {
  // Decoding turns broken bytes into U+FFFD, which would quietly change a command.
  if (typeof json !== 'string' && !isUtf8(json)) return new SyntaxError('it is not valid UTF-8')
  try {
    return JSON.parse(json.toString())
  } catch (error) {
    return new SyntaxError(`it is not valid JSON (${errorText(error)})`)
  }
}

/** The `seq` of a line that cannot be read as a whole. */
export function leadingSeq(json: EncodedJson): number | undefined {
  const seq = Number(LEADING_SEQ.exec(json.slice(0, HEAD_BYTES).toString())?.[1])
  return Number.isSafeInteger(seq) ? seq : undefined
}

/**
 * The start of a forward's or reply's JSON. Interpolating `seq` directly would put its text into V8's number-to-string
 * cache, where it would survive minor collections and grow the heap.
 */
export function jsonPrefix(seq: number | undefined): string {
  return seq === undefined ? '{' : `{"seq":${JSON.stringify(seq)},`
}
