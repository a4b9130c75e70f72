import type {
  Append,
  AppendOutcome,
  CompleteEventLog,
  HistoryPage,
  HistoryRow,
  LoadRequest,
  LogRow,
  Page,
  PageLimits,
  PartitionRequest,
  PartitionRow,
  StoredRow,
  Stream,
  Tombstone,
} from '@wow/kernel'
import { expect } from 'vitest'
import { range } from '../samples.ts'

export const ROOMY: PageLimits = { maxRows: 10_000, maxBytes: 2 ** 26 }

/** Unless it is changed, a row's token is its position. */
export function row(position: number, changes: Partial<LogRow> = {}): LogRow {
  return {
    position,
    token: position,
    version: position,
    kind: 'command',
    revision: 1,
    events: `[{"type":"deposited","data":${position}}]`,
    type: 'deposit',
    requestId: `request-${position}`,
    time: 1_800_000_000_000 + position,
    writer: 'node-a',
    fingerprint: `print-${position}`,
    meta: null,
    trace: null,
    answer: '{"status":"committed"}',
    ...changes,
  }
}

export function rows(count: number, firstPosition = 1): LogRow[] {
  return range(count, firstPosition).map((position) => row(position))
}

/** An append after the row whose token is its position. */
export function appendOf(stream: Stream, appended: readonly LogRow[]): Append {
  return { stream, previousToken: appended[0]!.position - 1, rows: appended }
}

export function tombstone(changes: Partial<Tombstone> = {}): Tombstone {
  const keys = {
    token: 2 ** 52,
    kind: 'erased',
    revision: 1,
    type: 'erase',
    requestId: 'erasure',
    time: 1_900_000_000_000,
  }
  const payload = { events: null, fingerprint: null, meta: '{"by":"support"}', trace: null, answer: null }
  return { ...keys, ...payload, writer: 'node-b', ...changes }
}

/** The default offset is that of a row whose aggregate has its partition to itself. */
export function stored(given: LogRow, offset = given.position): StoredRow {
  return { ...given, offset }
}

export function asHistory({ position, token, version, kind, revision, events }: HistoryRow): HistoryRow {
  return { position, token, version, kind, revision, events }
}

function expectSoundPages(pages: readonly HistoryPage[], requests: readonly LoadRequest[], limits: PageLimits): void {
  expect(pages).toHaveLength(requests.length)
  expect(Math.max(...pages.map((page) => page.rows.length)), 'rows in a page').toBeLessThanOrEqual(limits.maxRows)
  const counted = pages.flatMap((page) => page.rows.slice(0, -1))
  const bytes = counted.reduce((sum, { events }) => sum + (events?.length ?? 0), 0)
  expect(bytes, "bytes besides each aggregate's last row").toBeLessThanOrEqual(limits.maxBytes)
  const advanced = pages.some((page, index) => (page.rows.at(-1)?.position ?? 0) > requests[index]!.afterPosition)
  expect(advanced || pages.some((page) => !page.more), 'each call makes progress').toBe(true)
}

function expectSoundWholePages(pages: readonly Page<StoredRow>[], limits: PageLimits): void {
  const count = pages.flatMap((page) => page.rows).length
  expect(count, 'rows in a call').toBeLessThanOrEqual(limits.maxRows)
  const payloads = pages
    .flatMap((page) => page.rows.slice(0, -1))
    .flatMap(({ events, answer, meta }) => [events, answer, meta])
  expect(payloads.join('').length, "bytes besides each page's last row").toBeLessThanOrEqual(limits.maxBytes)
  expect(count > 0 || pages.every((page) => !page.more), 'a call without rows has reached every end').toBe(true)
}

function expectPagesFollow(pages: readonly Page<StoredRow>[], requests: readonly PartitionRequest[]): void {
  expect(pages).toHaveLength(requests.length)
  const early = pages.filter((page, index) => page.rows.some(({ offset }) => offset <= requests[index]!.afterOffset))
  expect(early, 'pages with rows that are not past their offset').toEqual([])
}

/** One service's calls, with defaults for what a check does not care about. */
export class LogClient {
  constructor(
    private readonly log: CompleteEventLog,
    private readonly service: string,
  ) {}

  stream(id: string, changes: Partial<Stream> = {}): Stream {
    return { service: this.service, context: 'bank', aggregate: 'account', id, partition: 0, ...changes }
  }

  async append(stream: Stream, ...appended: LogRow[]): Promise<AppendOutcome | undefined> {
    return (await this.log.append([appendOf(stream, appended)]))[0]
  }

  /** Aggregates whose names differ from this one's in one part. */
  neighboursOf(id: string): Stream[] {
    const differences = [
      { id: id.toUpperCase() },
      { id: `${id}2` },
      { aggregate: 'card' },
      { context: 'other' },
      { service: `${this.service}-2` },
    ]
    return differences.map((changes) => this.stream(id, changes))
  }

  /** Gives each its first row, in the partition of its index. */
  async create(ids: readonly string[]): Promise<void> {
    await this.log.append(ids.map((id, partition) => appendOf(this.stream(id, { partition }), [row(1)])))
  }

  erase(stream: Stream): Promise<StoredRow> {
    return this.log.erasure.erase(stream, tombstone(), ROOMY.maxRows)
  }

  ids(afterId = '', maxRows = ROOMY.maxRows): Promise<string[]> {
    const { service, context, aggregate } = this.stream('')
    return this.log.history.listIds({ service, context, aggregate }, { afterId, maxRows })
  }

  async find(stream: Stream, requestId: string): Promise<StoredRow | undefined> {
    return (await this.log.find([{ stream, requestId }]))[0]
  }

  async history(stream: Stream, afterPosition = 0): Promise<HistoryRow[]> {
    return (await this.histories([stream], { afterPosition }))[0]!
  }

  /** Pages to the end of every history, and holds each call to its limits on the way. */
  async histories(streams: readonly Stream[], { afterPosition = 0, limits = ROOMY } = {}): Promise<HistoryRow[][]> {
    const readers = streams.map((stream) => ({ stream, afterPosition, loaded: [] as HistoryRow[] }))
    for (let open = readers; open.length > 0;) {
      const requests = open.map(({ stream, afterPosition }) => ({ stream, afterPosition }))
      const pages = await this.log.load(requests, limits)
      expectSoundPages(pages, requests, limits)
      open = open.filter((reader, index) => {
        const page = pages[index]!
        reader.loaded.push(...page.rows.map(asHistory))
        reader.afterPosition = page.rows.at(-1)?.position ?? reader.afterPosition
        return page.more
      })
    }
    return readers.map(({ loaded }) => loaded)
  }

  async wholeHistory(stream: Stream, after = 0, limits = ROOMY): Promise<StoredRow[]> {
    const read: StoredRow[] = []
    for (let more = true; more;) {
      const page = await this.log.history.read({ stream, afterPosition: after + read.length }, limits)
      expectSoundWholePages([page], limits)
      read.push(...page.rows)
      more = page.more
    }
    return read
  }

  /** Pages to the end of every partition, and holds each call to its limits on the way. */
  async partitions(
    { service, context }: Stream,
    starts: readonly PartitionRequest[],
    limits = ROOMY,
  ): Promise<PartitionRow[][]> {
    const readers = starts.map((start) => ({ ...start, read: [] as PartitionRow[] }))
    for (let open = readers; open.length > 0;) {
      const requests = open.map(({ partition, afterOffset, read }) => ({
        partition,
        afterOffset: read.at(-1)?.offset ?? afterOffset,
      }))
      const pages = await this.log.feed.read({ service, context }, requests, limits)
      expectPagesFollow(pages, requests)
      expectSoundWholePages(pages, limits)
      for (const [index, page] of pages.entries()) open[index]!.read.push(...page.rows)
      open = open.filter((_, index) => pages[index]!.more)
    }
    return readers.map(({ read }) => read)
  }

  /** The rows of the stream's partition, whichever aggregate they belong to. */
  async partitionOf(stream: Stream, afterOffset = 0, maxRows = ROOMY.maxRows): Promise<PartitionRow[]> {
    return (await this.partitions(stream, [{ partition: stream.partition, afterOffset }], { ...ROOMY, maxRows }))[0]!
  }
}
