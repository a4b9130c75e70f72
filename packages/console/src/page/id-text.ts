const HIDDEN = /[\p{C}\p{Z}]/gu

/** Returns the id unchanged, unless a browser would hide or reorder some characters. Then it quotes and escapes it. */
export function idText(id: string): string {
  const looksPlain = !/^[ "]| $| {2}/.test(id) && id.replaceAll(' ', '').search(HIDDEN) === -1
  if (looksPlain) return id
  return `"${id.replace(/["\\]/g, '\\$&').replace(HIDDEN, (hidden) => `\\u{${hidden.codePointAt(0)!.toString(16)}}`)}"`
}
