import type { AggregateKind, HistoryReader, LogScanner, ScannedRow, Snapshot, StoredRow, StreamName } from '@wow/kernel'

export type ScannerFlaw =
  | 'lists the kinds of every service'
  | 'lists a kind for each aggregate'
  | 'scans positions in the order of their text'
  | 'skips the rest of an aggregate at a new page'
  | 'scans past the row limit'
  | 'weighs no events in a scan'
  | 'weighs no snapshots in a scan'
  | 'scans a snapshot with every row'
  | 'scans no tombstones'
  | 'scans only while it is open'

interface LogInsides extends Pick<HistoryReader, 'listIds'> {
  /** One for each row. */
  readonly streams: readonly StreamName[]
  history(stream: StreamName): StoredRow[]
  snapshots(stream: StreamName): Snapshot[]
  isOpen(): boolean
}

/** The plainest scanner that passes the contract, unless it is given a flaw. */
export function flawedScanner(log: LogInsides, flaw?: string): LogScanner {
  const has = (wanted: ScannerFlaw) => flaw === wanted
  const rowsOf = (kind: AggregateKind, id: string): ScannedRow[] => {
    const [saved] = log.snapshots({ ...kind, id })
    const rows = log.history({ ...kind, id }).map((row) => {
      const hasSnapshot = saved && (saved.position === row.position || has('scans a snapshot with every row'))
      return { ...row, id, snapshot: hasSnapshot ? { tag: saved.tag, state: saved.state } : undefined }
    })
    if (has('scans positions in the order of their text'))
      rows.sort((a, b) => String(a.position).localeCompare(String(b.position)))
    return rows.filter((row) => row.kind !== 'erased' || !has('scans no tombstones'))
  }

  return {
    async listKinds(wanted) {
      if (has('scans only while it is open') && !log.isOpen()) throw new Error('The log is closed')
      const kinds = log.streams
        .filter(({ service }) => service === wanted || has('lists the kinds of every service'))
        .map(({ service, context, aggregate, id }) => {
          const key = JSON.stringify([service, context, aggregate, has('lists a kind for each aggregate') && id])
          return [key, { service, context, aggregate }] as const
        })
      return [...new Map(kinds).values()]
    },
    async scan(kind, after, { maxRows, maxBytes }) {
      const rest = has('skips the rest of an aggregate at a new page')
        ? []
        : rowsOf(kind, after.id).slice(after.position)
      const laterIds = await log.listIds(kind, { afterId: after.id, maxRows: Infinity })
      const newer = rest.concat(laterIds.flatMap((id) => rowsOf(kind, id)))
      let bytes = 0
      const rows = newer
        .slice(0, has('scans past the row limit') ? undefined : maxRows)
        .filter(({ events, snapshot }) => {
          if (bytes >= maxBytes) return false
          if (!has('weighs no events in a scan')) bytes += events?.length ?? 0
          if (!has('weighs no snapshots in a scan')) bytes += snapshot?.state.length ?? 0
          return true
        })
      return { rows, more: rows.length < newer.length }
    },
  }
}
