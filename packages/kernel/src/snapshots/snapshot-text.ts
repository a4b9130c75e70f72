import type { JsonLimits } from '@wow/cluster-core/toolkit'
import type { Head } from '../state/head.ts'
import { encodeState } from './encode-state.ts'

/** The token ties the state to one row, and not only to its position. */
export type SnapshotContent = Pick<Head, 'token' | 'state'>

export function encodeSnapshot({ token, state }: SnapshotContent, limits: JsonLimits): string {
  return `{"token":${token},"state":${encodeState(state, limits)}}`
}

/** Gives nothing for a damaged snapshot, which is only a cache. */
export function decodeSnapshot(text: string): SnapshotContent | undefined {
  try {
    const { token, state } = JSON.parse(text)
    return typeof token === 'number' && state !== undefined ? { token, state } : undefined
  } catch {
    return undefined
  }
}
