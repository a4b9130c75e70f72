import type pg from 'pg'
import { newPool } from './database.ts'

interface PlanNode {
  readonly 'Node Type': string
  readonly 'Relation Name'?: string
  readonly 'Actual Rows': number
  readonly 'Actual Loops': number
  readonly 'Rows Removed by Filter'?: number
  readonly 'Shared Hit Blocks': number
  readonly 'Shared Read Blocks': number
  readonly Plans?: readonly PlanNode[]
}

export interface TableScan {
  readonly query: string
  readonly table: string
  readonly method: string
  /** Those that a filter removed are included. */
  readonly rows: number
  readonly buffers: number
}

const AUTO_EXPLAIN = [
  'log_min_duration=0',
  'log_nested_statements=on',
  'log_analyze=on',
  'log_timing=off',
  'log_buffers=on',
  'log_format=json',
  'log_level=notice',
]

/** A pool of one lasting connection, which keeps its plans. `scansOf` gives the scans of Wow's tables that `work` made. */
export function explainedPool(
  url: string,
  settings: readonly string[] = [],
): { pool: pg.Pool; scansOf(work: () => Promise<unknown>): Promise<TableScan[]> } {
  const all = ['session_preload_libraries=auto_explain', ...AUTO_EXPLAIN.map((it) => `auto_explain.${it}`), ...settings]
  const pool = newPool(url, { max: 1, idleTimeoutMillis: 0, options: all.map((it) => `-c ${it}`).join(' ') })
  let notices: string[] = []
  pool.on('connect', (client) => client.on('notice', ({ message = '' }) => notices.push(message)))
  return {
    pool,
    async scansOf(work) {
      notices = []
      await work()
      return notices.flatMap((notice) => {
        const explained = JSON.parse(notice.slice(notice.indexOf('{'))) as { 'Query Text': string; Plan: PlanNode }
        return scansIn(explained.Plan, explained['Query Text'])
      })
    },
  }
}

function scansIn(node: PlanNode, query: string): TableScan[] {
  const below = node.Plans?.flatMap((child) => scansIn(child, query)) ?? []
  const { 'Relation Name': table = '', 'Node Type': method } = node
  // Reading the one row of the version needs no index.
  if (!table.startsWith('wow_log') || table === 'wow_log_format' || !method.endsWith('Scan')) return below
  const rows = (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops']
  return [{ query, table, method, rows, buffers: node['Shared Hit Blocks'] + node['Shared Read Blocks'] }, ...below]
}
