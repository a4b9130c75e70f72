import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { Findings, Overview } from '../api.ts'
import { fetchJson } from './fetch-json.ts'
import { Found } from './found.tsx'
import { idText } from './id-text.ts'
import { Badge, Panel } from './layout.tsx'
import { go, QueryLink, queryString, useQuery, type Query } from './query.tsx'

interface Reply {
  readonly query: Query
  readonly findings?: Findings
  readonly error?: string
}

export function Search({ overview }: { overview: Overview }): VNode {
  const query = useQuery()
  const reply = useReply(query)
  const heading = useRef<HTMLHeadingElement>(null)
  // The link that led here may be far down the page, or gone.
  useEffect(() => heading.current?.focus(), [query])

  return (
    <Panel title="Find a key or a request">
      <SearchForm key={queryString(query)} query={query} aggregates={overview.aggregates} />
      {query.id && (
        <div class="found" aria-busy={reply?.query !== query}>
          <header>
            <h3 ref={heading} tabIndex={-1}>
              {idText(query.id)}{' '}
              <span class="note">
                {query.context}.{query.aggregate}
              </span>
            </h3>
            <QueryLink to={{}}>Close</QueryLink>
          </header>
          {reply === undefined && <p class="note">Searching…</p>}
          {reply?.error && (
            <p role="alert">
              <Badge tone="bad">The search failed.</Badge> {reply.error}
            </p>
          )}
          {reply?.findings && <Found query={reply.query} findings={reply.findings} overview={overview} />}
        </div>
      )}
    </Panel>
  )
}

/** While another page of the same search loads, the last reply stays. */
function useReply(query: Query): Reply | undefined {
  const [reply, setReply] = useState<Reply>()
  useEffect(() => {
    if (!query.id) return
    const ending = new AbortController()
    void fetchJson<Findings>(`search.json${queryString(query)}`, ending.signal)
      .then(
        (findings) => ({ findings }),
        (error: Error) => ({ error: error.message }),
      )
      .then((answer) => ending.signal.aborted || setReply({ query, ...answer }))
    return () => ending.abort()
  }, [query])
  const subjectOf = (of: Query): string => queryString({ ...of, after: '' })
  return reply && subjectOf(reply.query) === subjectOf(query) ? reply : undefined
}

function SearchForm({ query, aggregates }: { query: Query; aggregates: Overview['aggregates'] }): VNode {
  const asked = aggregates.findIndex(({ context, name }) => context === query.context && name === query.aggregate)
  const [chosen, setChosen] = useState(Math.max(asked, 0))
  const [id, setId] = useState(query.id ?? '')
  const [request, setRequest] = useState(query.request ?? '')
  function submit(event: Event): void {
    event.preventDefault()
    const { context, name } = aggregates[chosen] ?? aggregates[0]!
    go({ context, aggregate: name, id, request })
  }
  return (
    <form role="search" onSubmit={submit} autocomplete="off" spellcheck={false}>
      <label>
        Aggregate
        <select value={chosen} onChange={(event) => setChosen(event.currentTarget.selectedIndex)}>
          {aggregates.map(({ context, name }, index) => (
            <option key={index} value={index}>
              {context}.{name}
            </option>
          ))}
        </select>
      </label>
      <label>
        Id
        <input required value={id} onInput={(event) => setId(event.currentTarget.value)} />
      </label>
      <label>
        Request id (optional)
        <input value={request} onInput={(event) => setRequest(event.currentTarget.value)} />
      </label>
      <button class="primary">Find</button>
    </form>
  )
}
