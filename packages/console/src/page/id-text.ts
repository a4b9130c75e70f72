const HIDDEN = /[\p{C}\p{Z}]/gu

/** An id as it is, unless a page would hide or reorder a part of it. Then it is quoted, with those parts as escapes. */
export function idText(id: string): string {
  const looksPlain = !/^[ "]| $| {2}/.test(id) && id.replaceAll(' ', '').search(HIDDEN) === -1
  if (looksPlain) return id
  return `"${id.replace(/["\\]/g, '\\$&').replace(HIDDEN, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`)}"`
}
