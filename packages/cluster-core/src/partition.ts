export interface AggregateKey {
  readonly context: string
  readonly aggregate: string
  readonly id: string
}

/**
 * FNV-1a over the UTF-16 code units of the three parts, each followed by a zero, then MurmurHash3's finalizer so that
 * similar ids spread evenly. Stored rows depend on it: it must never change.
 */
export function partitionOf({ context, aggregate, id }: AggregateKey, partitions: number): number {
  let hash = absorb(absorb(absorb(0x811c9dc5 | 0, context), aggregate), id)
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b)
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35)
  return ((hash ^ (hash >>> 16)) >>> 0) % partitions
}

const FNV_PRIME = 0x01000193

function absorb(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME)
  return Math.imul(hash, FNV_PRIME)
}
