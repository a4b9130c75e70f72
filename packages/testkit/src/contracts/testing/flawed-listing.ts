import { Buffer } from 'node:buffer'
import type { HistoryReader, StreamName } from '@wow/kernel'

export type ListingFlaw =
  | 'lists in UTF-16 order'
  | 'lists from the id itself'
  | 'normalizes the ids that it lists'
  | 'lists an id for each row'
  | 'lists every aggregate type'
  | 'lists an id for its snapshot'

interface Listing extends Pick<HistoryReader, 'listIds'> {
  readonly streams: readonly StreamName[]
  add(stream: StreamName): void
}

/** The plainest list of ids that passes the contract, unless it is given a flaw. */
export function flawedListing(flaw?: string): Listing {
  const has = (wanted: ListingFlaw) => flaw === wanted
  const streams: StreamName[] = []
  const typeOf = ({ service, context, aggregate }: Omit<StreamName, 'id'>) =>
    JSON.stringify([service, context, has('lists every aggregate type') || aggregate])
  const compare = (a: string, b: string) =>
    has('lists in UTF-16 order') ? Number(a > b) - Number(a < b) : Buffer.compare(Buffer.from(a), Buffer.from(b))

  return {
    streams,
    add: (stream) => void streams.push({ ...stream }),
    async listIds(type, { afterId, maxRows }) {
      const ids = streams.filter((stream) => typeOf(stream) === typeOf(type)).map(({ id }) => id)
      return (has('lists an id for each row') ? ids : [...new Set(ids)])
        .filter((id) => compare(id, afterId) >= (has('lists from the id itself') ? 0 : 1))
        .toSorted(compare)
        .slice(0, maxRows)
        .map((id) => (has('normalizes the ids that it lists') ? id.normalize() : id))
    },
  }
}
