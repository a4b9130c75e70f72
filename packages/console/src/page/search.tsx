import type { VNode } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import type { Findings, Overview } from '../api.ts'
import { fetchJson } from './fetch-json.ts'
import { Found } from './found.tsx'
import { idText } from './id-text.ts'
import { Badge, Panel } from './layout.tsx'
import { go, QueryLink, queryString, useQuery, type Query } from './query.tsx'

interface SearchResult {
  readonly query: Query
  readonly findings?: Findings
  readonly error?: string
}

export function Search({ overview }: { overview: Overview }): VNode {
  const query = useQuery()
  const result = useSearchResult(query)
  const heading = useRef<HTMLHeadingElement>(null)
  // The link that led here may be far down the page, or gone.
  useEffect(() => heading.current?.focus(), [query])

  return (
    <Panel title="Find a key or a request">
      <SearchForm key={queryString(query)} query={query} aggregates={overview.aggregates} />
      {query.id && (
        <div class="found" aria-busy={result?.query !== query}>
          <header>
            <h3 ref={heading} tabIndex={-1}>
              {idText(query.id)}{' '}
              <span class="note">
                {query.context}.{query.aggregate}
              </span>
            </h3>
            <QueryLink to={{}}>Close</QueryLink>
          </header>
          {result === undefined && <p class="note">Searching…</p>}
          {result?.error && (
            <p role="alert">
              <Badge tone="bad">The search failed.</Badge> {result.error}
            </p>
          )}
          {result?.findings && <Found query={result.query} findings={result.findings} overview={overview} />}
        </div>
      )}
    </Panel>
  )
}

/** Keeps the previous result while another page of the same search loads. */
function useSearchResult(query: Query): SearchResult | undefined {
  const [result, setResult] = useState<SearchResult>()
  useEffect(() => {
    if (!query.id) return
    const ending = new AbortController()
    void fetchJson<Findings>(`search.json${queryString(query)}`, ending.signal)
      .then(
        (findings) => ({ findings }),
        (error: Error) => ({ error: error.message }),
      )
      .then((outcome) => ending.signal.aborted || setResult({ query, ...outcome }))
    return () => ending.abort()
  }, [query])
  const subjectOf = (of: Query): string => queryString({ ...of, after: '' })
  return result && subjectOf(result.query) === subjectOf(query) ? result : undefined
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
