/** The map's value for the key, which is created on first use. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, create: () => NoInfer<Value>): Value {
  let value = map.get(key)
  if (value === undefined) map.set(key, (value = create()))
  return value
}
