import { isPlainObject, MAX_RESULT_DEPTH, pathText } from '@wow/cluster-core/internal'

const SLOT_BYTES = 8
const OBJECT_BYTES = 48

/**
 * Freezes a state all the way down, so that the cache, a decide and a reader can share it. Parts that the
 * previous state has at the same path are skipped, so the cost depends on the change. Returns the estimated bytes of the rest.
 */
export function freezeState(state: unknown, previous: unknown): number {
  try {
    return freeze(state, previous, 0)
  } catch (error) {
    throw error instanceof NotData
      ? new TypeError(`${pathText('state', error.path.slice(0, 8))} ${error.message}`)
      : error
  }
}

class NotData extends Error {
  readonly path: PropertyKey[] = []
}

function freeze(value: unknown, previous: unknown, depth: number): number {
  if (value === previous) return 0
  if (typeof value === 'string') return 2 * SLOT_BYTES + value.length
  if (typeof value === 'function' || typeof value === 'symbol') throw new NotData(`is a ${typeof value}, not data`)
  if (typeof value !== 'object' || value === null) return 0
  if (depth >= MAX_RESULT_DEPTH) throw new NotData(`is circular, or nested deeper than ${MAX_RESULT_DEPTH} levels`)

  let bytes = OBJECT_BYTES
  let key: string | number = 0
  const before = typeof previous === 'object' ? (previous as Record<string | number, unknown> | null) : null
  if (!Array.isArray(value) && !isPlainObject(value)) return bytes + freezeBuiltIn(value, previous, depth + 1)
  try {
    if (Array.isArray(value)) {
      for (; key < value.length; key++) bytes += SLOT_BYTES + freeze(value[key], before?.[key], depth + 1)
    } else {
      for (key of Object.keys(value)) {
        bytes += 3 * SLOT_BYTES + key.length + freeze((value as Record<string, unknown>)[key], before?.[key], depth + 1)
      }
    }
  } catch (error) {
    if (error instanceof NotData) error.path.unshift(key)
    throw error
  }
  Object.freeze(value)
  return bytes
}

function freezeBuiltIn(value: object, previous: unknown, depth: number): number {
  const locks = LOCKS.get(Object.getPrototypeOf(value))
  if (locks === undefined) {
    throw new NotData(`is an instance of ${value.constructor?.name}: a state holds plain data, Map, Set and Date`)
  }
  let bytes = 0
  if (value instanceof Map || value instanceof Set) {
    const before = previous instanceof Map || previous instanceof Set ? previous : undefined
    for (const [key, item] of value.entries()) {
      bytes += 4 * SLOT_BYTES + (before?.has(key) ? 0 : freeze(key, undefined, depth))
      if (value instanceof Map) bytes += freeze(item, before instanceof Map ? before.get(key) : undefined, depth)
    }
  }
  if (Object.isExtensible(value)) Object.freeze(Object.defineProperties(value, locks))
  else if (!Object.hasOwn(value, value instanceof Date ? 'setTime' : 'clear')) {
    throw new NotData('was frozen by hand, which does not protect its contents. Leave the freezing to Wow')
  }
  return bytes
}

/** `Object.freeze` does not reach the contents of these, so their changing methods are shadowed. */
const LOCKS = new Map<unknown, PropertyDescriptorMap>(
  [Map, Set, Date].map(({ prototype, name }) => {
    const refuse = (): never => {
      throw new TypeError(`Cannot change a ${name} that is part of a read only state`)
    }
    const changing = Object.getOwnPropertyNames(prototype).filter((method) =>
      /^(set|add|delete|clear|getOrInsert)/.test(method),
    )
    return [prototype, Object.fromEntries(changing.map((method) => [method, { value: refuse }]))]
  }),
)
