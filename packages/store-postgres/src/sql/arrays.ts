// Array parameters in PostgreSQL's binary form, which needs no escaping here and no parsing there.
// `pg` sends a Buffer as it is.

const TYPE_IDS = { bigint: 20, integer: 23, text: 25 }
const HEADER_BYTES = 20
const NULL_LENGTH = -1

function startArray(type: keyof typeof TYPE_IDS, count: number, contentBytes: number): Buffer {
  const buffer = Buffer.allocUnsafe(HEADER_BYTES + 4 * count + contentBytes)
  // Dimensions, flags, element type, length, first index.
  const header = [1, 0, TYPE_IDS[type], count, 1]
  header.forEach((field, index) => buffer.writeInt32BE(field, 4 * index))
  return buffer
}

export function integerArray(values: readonly number[]): Buffer {
  const buffer = startArray('integer', values.length, 4 * values.length)
  let at = HEADER_BYTES
  for (const value of values) at = buffer.writeInt32BE(value, buffer.writeInt32BE(4, at))
  return buffer
}

export function bigintArray(values: readonly number[]): Buffer {
  const buffer = startArray('bigint', values.length, 8 * values.length)
  let at = HEADER_BYTES
  for (const value of values) {
    at = buffer.writeInt32BE(Math.floor(value / 2 ** 32), buffer.writeInt32BE(8, at))
    at = buffer.writeUInt32BE(value >>> 0, at)
  }
  return buffer
}

export function textArray(values: readonly (string | null)[]): Buffer {
  let units = 0
  for (const value of values) units += value?.length ?? 0
  // A UTF-16 unit takes three bytes at most. Reserving that is cheaper than measuring.
  const buffer = startArray('text', values.length, 3 * units)
  let at = HEADER_BYTES
  for (const value of values) {
    const bytes = value === null ? 0 : buffer.write(value, at + 4)
    at = buffer.writeInt32BE(value === null ? NULL_LENGTH : bytes, at) + bytes
  }
  return buffer.subarray(0, at)
}

/** The text form, for a statement that can have no parameters. */
export function numberArrayLiteral(values: readonly number[]): string {
  return `{${values.join()}}`
}

export function textArrayLiteral(values: readonly string[]): string {
  return `{${values.map((value) => `"${value.replace(/["\\]/g, '\\$&')}"`).join()}}`
}
