import type { Page, PageLimits, StoredRow, Stream } from './rows.ts'

export interface PartitionRow extends StoredRow {
  readonly aggregate: string
  readonly id: string
}

export interface PartitionRequest {
  readonly partition: number
  readonly afterOffset: number
}

export interface PartitionFeed {
  /** Whole rows of distinct partitions, by offset. The pages are filled one after another, until a limit is reached. */
  read(
    scope: Pick<Stream, 'service' | 'context'>,
    requests: readonly PartitionRequest[],
    limits: PageLimits,
  ): Promise<Page<PartitionRow>[]>
}
