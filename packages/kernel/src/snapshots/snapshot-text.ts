import { Buffer } from 'node:buffer'
import { isPlainObject, type JsonLimits } from '@wow/cluster-core/toolkit'
import { fieldFor, isObject, withDecoded } from '../data/codec.ts'
import type { Head } from '../state/head.ts'

/** The token ties the state to one row, and not only to its position. */
export type SnapshotContent = Pick<Head, 'token' | 'state'>

/** It decodes to the very same state, so `evolve` cannot tell a snapshot from a replay. Throws if it is too large. */
export function encodeSnapshot({ token, state }: SnapshotContent, { maxBytes }: JsonLimits): string {
  const text = JSON.stringify({ token, ...fieldFor('state', { value: state, isJson: isExactJson(state, new Set()) }) })
  if (Buffer.byteLength(text) > maxBytes) throw new TypeError(`it is larger than maxResultBytes (${maxBytes})`)
  return text
}

/** Gives nothing for a damaged snapshot, which is only a cache. */
export function decodeSnapshot(text: string): SnapshotContent | undefined {
  try {
    const { token, state } = withDecoded('state', JSON.parse(text))
    return typeof token === 'number' && state !== undefined ? { token, state } : undefined
  } catch {
    return undefined
  }
}

/** JSON would also drop `undefined`, turn -0 into 0, add a prototype, and part an object that sits in two places. */
function isExactJson(value: unknown, seen: Set<object>): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0)
  if (!isObject(value)) return value !== undefined && typeof value !== 'bigint'
  if (seen.has(value)) return false
  seen.add(value)
  if (!Array.isArray(value) && (!isPlainObject(value) || Object.getPrototypeOf(value) === null)) return false
  return (Array.isArray(value) ? [...value] : Object.values(value)).every((item) => isExactJson(item, seen))
}
