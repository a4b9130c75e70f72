/** A value as an answer shows it. */
export type PlainJson<Value> = Value extends Date | bigint
  ? string
  : Value extends ReadonlyMap<infer Key, infer Item>
    ? [PlainJson<Key>, PlainJson<Item>][]
    : Value extends ReadonlySet<infer Item>
      ? PlainJson<Item>[]
      : Value extends object
        ? { -readonly [Key in keyof Value]: PlainJson<Value[Key]> }
        : Value

export function plainJson(value: unknown): string {
  return JSON.stringify(value, replace) ?? 'null'
}

function replace(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value)
  return value instanceof Map || value instanceof Set ? [...value] : value
}
