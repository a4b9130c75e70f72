import type { HistoryRow, LogRow, OrderedRow } from './rows.ts'

/** What a subscription needs of a row. */
export interface FeedRow extends HistoryRow, OrderedRow, Pick<LogRow, 'requestId' | 'time' | 'meta' | 'trace'> {
  readonly aggregate: string
  readonly id: string
  readonly offset: number
}

export interface FeedRequest {
  readonly context: string
  readonly partition: number
  readonly afterOffset: number
  /** May be 0, which asks only for `rest`. */
  readonly maxRows: number
}

export interface FeedPage {
  /** By offset. */
  readonly rows: readonly FeedRow[]
  /** Set exactly if more rows follow: the `order` and `time` of the first, and the offset of the last. */
  readonly rest?: (OrderedRow & { readonly time: number; readonly lastOffset: number }) | undefined
}

export interface PartitionFeed {
  /**
   * Reads distinct partitions, all as of one moment. The pages are filled one after another. Once the events and meta of
   * their rows have reached `maxBytes`, no further row is added, but every page still gets its `rest`. Most calls ask for
   * hundreds of partitions of which few have new rows, so that case must be cheap.
   */
  read(service: string, requests: readonly FeedRequest[], maxBytes: number): Promise<FeedPage[]>
}
