import type { HistoryReader, StoredRow } from '@wow/kernel'
import type { TableSet } from '../file/table-set.ts'
import { PageReader } from '../log/log-reader.ts'
import { ROW_FIELDS, toStoredRow, type StoredTuple } from '../log/row-columns.ts'

export function historyReader(tables: TableSet): HistoryReader {
  const transactions = tables.withQueries((connection) => ({
    pages: new PageReader<StoredTuple, StoredRow>(connection, `${ROW_FIELDS}, partition_offset`, toStoredRow),
    ids: connection.prepare<[id: string]>(`
      SELECT id FROM wow_log_streams AS s WHERE service = ? AND context = ? AND aggregate = ? AND id > ?
      AND EXISTS (SELECT 1 FROM wow_log WHERE stream_key = s.stream_key) ORDER BY id LIMIT ?`),
  }))
  return {
    async read(request, limits) {
      const { rows, more } = await transactions.read(({ pages }) => pages.read([request], limits)[0]!)
      return { rows, more }
    },
    listIds: ({ service, context, aggregate }, { afterId, maxRows }) =>
      transactions.read(({ ids }) => ids.all(service, context, aggregate, afterId, maxRows).flat()),
  }
}
