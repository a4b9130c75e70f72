// The building blocks of the page's sections.
import type { ComponentChildren, VNode } from 'preact'

export type Tone = 'good' | 'warn' | 'bad' | 'plain'

const MARKS: Record<Tone, string> = { good: '●', warn: '▲', bad: '✕', plain: '○' }

export function Panel({
  title,
  note,
  children,
}: {
  title: string
  note?: string | undefined
  children: ComponentChildren
}): VNode {
  return (
    <section class="panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {note && <p class="note">{note}</p>}
      </header>
      {children}
    </section>
  )
}

/** A column whose heading ends in `#` holds numbers. */
export function Table({
  name,
  columns,
  children,
}: {
  name: string
  columns: string[]
  children: ComponentChildren
}): VNode {
  return (
    <div class="scroll">
      <table aria-label={name}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" class={column.endsWith('#') ? 'number' : undefined}>
                {column.replace(/#$/, '')}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  )
}

/** Each tone has a shape as well as a colour. */
export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return (
    <span class={`badge ${tone}`}>
      <span aria-hidden="true">{MARKS[tone]}</span> {children}
    </span>
  )
}

export function ResultBadge({ status, code }: { status: string; code: string }): VNode {
  const tones: Record<string, Tone> = { committed: 'good', failed: 'bad', unknown: 'bad', 'not-executed': 'warn' }
  return (
    <>
      <Badge tone={tones[status] ?? 'plain'}>{status}</Badge> {code !== 'OK' && <code>{code}</code>}
    </>
  )
}
