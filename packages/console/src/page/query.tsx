// The search lives in the URL, so that it can be shared and the Back button works.
import type { ComponentChildren, VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'

export type Query = Readonly<Partial<Record<'context' | 'aggregate' | 'id' | 'request' | 'after', string>>>

export function queryString(query: Query): string {
  return `?${new URLSearchParams(Object.entries(query).filter(([, value]) => value))}`
}

export function go(query: Query): void {
  history.pushState(null, '', queryString(query))
  dispatchEvent(new PopStateEvent('popstate'))
}

/** Returns a new object after each navigation, even to the same query, so that a search can be repeated. */
export function useQuery(): Query {
  const [query, setQuery] = useState(currentQuery)
  useEffect(() => {
    const update = (): void => setQuery(currentQuery())
    addEventListener('popstate', update)
    return () => removeEventListener('popstate', update)
  }, [])
  return query
}

function currentQuery(): Query {
  return Object.fromEntries(new URLSearchParams(location.search))
}

export function QueryLink({ to, children }: { to: Query; children: ComponentChildren }): VNode {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return
    event.preventDefault()
    go(to)
  }
  return (
    <a href={queryString(to)} onClick={follow}>
      {children}
    </a>
  )
}
