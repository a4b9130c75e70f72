/** Texts that a collation, a numeric column, an array literal or careless quoting would merge or change. */
export const AWKWARD_TEXTS: readonly string[] = [
  'alice',
  'Alice',
  'alice ',
  '7',
  '007',
  '7.0',
  '7e0',
  '9007199254740993',
  'null',
  'NULL',
  "'); DROP TABLE wow_log; --",
  '%',
  'a_ice',
  '{"a",\\b}',
  '$1 ?',
  '__proto__',
  'line\nbreak\t',
  '\u00e9',
  'e\u0301',
  '\ufeffalice',
  '\u{1f600}',
  '\u{1f601}',
  'x'.repeat(512),
]

/** Sorted by UTF-8 bytes. A locale would mix upper and lower case, and UTF-16 would put U+10000 before U+E000. */
export const IN_BYTE_ORDER: readonly string[] = [
  '10',
  '9',
  'B',
  'a',
  'a b',
  'a-b',
  'ab',
  'z',
  'é',
  '\ue000',
  '\uff5e',
  '\u{10000}',
  '😀',
]

/** `count` consecutive integers. */
export function range(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index)
}
