import type {
  AppendOutcome,
  EventLog,
  HistoryPage,
  HistoryRow,
  LoadRequest,
  LogRow,
  PageLimits,
  PartitionRow,
  Stream,
} from '@wow/kernel'
import { expect } from 'vitest'
import { range } from '../samples.ts'

export const ROOMY: PageLimits = { maxRows: 10_000, maxBytes: 2 ** 26 }

export function row(position: number, changes: Partial<LogRow> = {}): LogRow {
  return {
    position,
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

export function asHistory({ position, version, kind, revision, events }: HistoryRow): HistoryRow {
  return { position, version, kind, revision, events }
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

/** One service's calls, with defaults for what a check does not care about. */
export class LogClient {
  constructor(
    private readonly log: EventLog,
    private readonly service: string,
  ) {}

  stream(id: string, changes: Partial<Stream> = {}): Stream {
    return { service: this.service, context: 'bank', aggregate: 'account', id, partition: 0, ...changes }
  }

  async append(stream: Stream, ...appended: LogRow[]): Promise<AppendOutcome | undefined> {
    return (await this.log.append([{ stream, rows: appended }]))[0]
  }

  async find(stream: Stream, requestId: string): Promise<LogRow | undefined> {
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

  /** The rows of the stream's partition, whichever aggregate they belong to. */
  partitionOf(stream: Stream, afterOffset = 0, maxRows = 10_000): Promise<PartitionRow[]> {
    const { service, context, partition } = stream
    return this.log.readPartition({ service, context, partition, afterOffset, maxRows })
  }
}
