import { createHash } from 'node:crypto'

/** Mostly plain, with a few characters that JSON escapes or that take two bytes. */
const ALPHABET = `${'abcdefghijklmnopqrstuvwxyz     '.repeat(4)}.é"\n`

/** The same text for the same seed, of about this many bytes as JSON. No part repeats, so it compresses badly. */
export function randomText(bytes: number, seed: number): string {
  const bytesEach = (Buffer.byteLength(JSON.stringify(ALPHABET)) - 2) / ALPHABET.length
  const noise = createHash('shake128', { outputLength: Math.round(bytes / bytesEach) })
    .update(String(seed))
    .digest()
  return Buffer.from(noise.map((byte) => ALPHABET.charCodeAt(byte % ALPHABET.length))).toString('latin1')
}
