import type { Finding } from './scenario.ts'

export interface Row {
  readonly title: string
  readonly findings: readonly Finding[]
}

/** In Markdown, padded so that it also reads well in a terminal. */
export function tableText(rows: readonly Row[]): string {
  const head = ['Fault', 'Bar', 'Measured', 'Met']
  const body = rows.flatMap(({ title, findings }) =>
    findings.map(({ bar, measured, met }, index) => [index === 0 ? title : '', bar, measured, met ? 'yes' : 'NO']),
  )
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((cells) => cells[column]!.length)))
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n')
}
