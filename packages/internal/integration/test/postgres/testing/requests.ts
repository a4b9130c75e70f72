import type { RenewRequest } from '@wow/cluster-core'
import type { Append, CheckpointChange, CompleteEventLog, Stream, SubscriptionKey, Tombstone } from '@wow/kernel'

export const SERVICE = 'bank'
export const KEY: SubscriptionKey = { service: SERVICE, context: 'bank', aggregate: 'account', name: 'counts' }
export const PERSISTENT = { retry: true, timeoutMs: 25_000 }
export const ROOMY = { maxRows: 10_000, maxBytes: 2 ** 26 }

const BLANK = { fingerprint: null, meta: null, trace: null, answer: null, events: null }
export const TOMBSTONE: Tombstone = {
  ...BLANK,
  token: 2 ** 52,
  kind: 'erased',
  revision: 1,
  type: 'erase',
  requestId: 'erase',
  time: 0,
  writer: 'a',
}

export function stream(id: string, partition = 0): Stream {
  return { service: SERVICE, context: 'bank', aggregate: 'account', id, partition }
}

export function append(to: Stream, ...positions: number[]): Append {
  const fixed = { kind: 'command', revision: 1, type: 'deposit', time: 0, writer: 'a', events: '[]' }
  const row = (position: number) => ({
    ...BLANK,
    ...fixed,
    position,
    token: position,
    version: position,
    requestId: `r${position}`,
  })
  return { stream: to, previousToken: positions[0]! - 1, rows: positions.map(row) }
}

export async function positions(log: CompleteEventLog, of: Stream): Promise<number[]> {
  const [page] = await log.load([{ stream: of, afterPosition: 0 }], ROOMY)
  return page!.rows.map(({ position }) => position)
}

/** Moves each of the partitions one row on, for checkpoints whose offset equals their stamp. */
export function moves(partitions: number[], stamp = 0): CheckpointChange {
  const checkpoints = partitions.map((partition) => ({ partition, offset: stamp + 1, stamp }))
  return { checkpoints, setAside: [], caughtUp: [] }
}

export function renewal(node: string, leases: RenewRequest['leases'] = []): RenewRequest {
  const member = { node, address: '127.0.0.1:7000', contexts: ['bank'], leaving: false, metadata: {} }
  return { service: SERVICE, member, leases, ttlMs: 600_000 }
}

export function range(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index)
}
