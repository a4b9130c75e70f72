import type { AggregateKind, LoadRequest, Page, PageLimits, StoredRow } from './rows.ts'

export interface IdPage {
  readonly afterId: string
  readonly maxRows: number
}

export interface HistoryReader {
  /** Whole rows of one aggregate. Their events, answer and meta count towards the bytes. */
  read(request: LoadRequest, limits: PageLimits): Promise<Page<StoredRow>>
  /** The ids that have a row, in the order of their UTF-8 bytes. Fewer than `maxRows` means that there are no more. */
  listIds(kind: AggregateKind, page: IdPage): Promise<string[]>
}
