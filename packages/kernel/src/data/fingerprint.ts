import { hash } from 'node:crypto'

/**
 * Identifies a body whatever its key order: the first 132 bits of the SHA-256 of its JSON with sorted keys.
 * The caller's revision follows after an `@`, unless it is 1. Logged rows depend on it: it must never change.
 */
export function fingerprintOf(body: unknown, revision = 1): string {
  const digest = hash('sha256', body === undefined ? '' : canonicalJson(body), 'base64url').slice(0, 22)
  return revision === 1 ? digest : `${digest}@${revision}`
}

export function revisionOf(fingerprint: string): number {
  return Number(fingerprint.split('@')[1] ?? 1)
}

function canonicalJson(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value !== 'object' || value === null) return JSON.stringify(value)
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`
  // No JSON looks like these.
  if (value instanceof Date) return `Date(${value.getTime()})`
  if (value instanceof Map || value instanceof Set)
    return `${value.constructor.name}(${[...value].map(canonicalJson).sort().join(',')})`
  let members = ''
  for (const key of sortedKeys(value)) {
    members += `${members && ','}${JSON.stringify(key)}:${canonicalJson((value as Record<string, unknown>)[key])}`
  }
  return `{${members}}`
}

/** `sort` allocates more than all the rest of a small body's fingerprint, so a few keys are sorted by insertion. */
function sortedKeys(value: object): string[] {
  const keys = Object.keys(value)
  if (keys.length > 12) return keys.sort()
  for (let next = 1; next < keys.length; next++) {
    const key = keys[next]!
    let at = next
    for (; at > 0 && keys[at - 1]! > key; at--) keys[at] = keys[at - 1]!
    keys[at] = key
  }
  return keys
}
