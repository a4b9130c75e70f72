import type { RenewRequest } from '@wow/cluster-core'
import type {
  Append,
  CheckpointChange,
  CompleteEventLog,
  FeedPage,
  SetAside,
  Stream,
  SubscriptionKey,
  Tombstone,
} from '@wow/kernel'

export const SERVICE = 'bank'
export const KEY: SubscriptionKey = {
  service: SERVICE,
  name: 'counts',
  kinds: [{ context: 'bank', aggregate: 'account' }],
}
export const PERSISTENT = { retry: true, timeoutMs: 25_000 }
export const ROOMY = { maxRows: 10_000, maxBytes: 2 ** 26 }

const BLANK = { cause: null, timers: null, fingerprint: null, meta: null, trace: null, answer: null, events: null }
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

/** Commits to each of the partitions without passing a row, and raises its stamp by one. */
export function moves(partitions: number[], stamp = 0): CheckpointChange {
  const checkpoints = partitions.map((partition) => ({ kind: 0, partition, offset: 0, stamp, tokenSum: 0 }))
  return { checkpoints, stamp: stamp + 1, setAside: [], caughtUp: [] }
}

export function parked(id: string, partition = 0, error: string | null = null): SetAside {
  return { kind: 0, partition, id, position: 1, index: 0, attempts: 1, parked: true, error }
}

export function readFeed(
  log: CompleteEventLog,
  partitions: number[],
  { context = 'bank', afterOffset = 0, maxRows = ROOMY.maxRows, maxBytes = ROOMY.maxBytes } = {},
): Promise<FeedPage[]> {
  const requests = partitions.map((partition) => ({ context, partition, afterOffset, maxRows }))
  return log.feed.read(SERVICE, requests, maxBytes)
}

export function renewal(node: string, leases: RenewRequest['leases'] = []): RenewRequest {
  const member = { node, address: '127.0.0.1:7000', contexts: ['bank'], leaving: false, metadata: {} }
  return { service: SERVICE, member, leases, ttlMs: 600_000 }
}

export function range(count: number, first = 0): number[] {
  return Array.from({ length: count }, (_, index) => first + index)
}
