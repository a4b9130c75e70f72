// Routes are matched from the end of the path, so the API works under any prefix, whether or not the server strips it.
// A `basePath` then checks what stands before the route.
import { quote } from '@wow/cluster-core/internal'
import type { ExposedQuery } from './expose-query.ts'
import type { Exposed } from './expose.ts'
import type { Settings } from './options.ts'
import { MAX_WATCHED, OPENAPI_PATH, WATCH_PATH } from './paths.ts'
import { Problem } from './problem.ts'

export interface AggregateRoute {
  readonly is: 'command' | 'read' | 'watch'
  readonly exposed: Exposed
  readonly id: string
  /** The command's type, or the same as `is`. */
  readonly action: string
}

/** A route that is not about one aggregate. */
type OtherRoute<Is, Action> = {
  readonly is: Is
  readonly exposed?: undefined
  readonly id: ''
  readonly action: Action
}

export type QueryRoute = OtherRoute<'query', 'query'> & { readonly query: ExposedQuery }

export type Route =
  | AggregateRoute
  | QueryRoute
  | (OtherRoute<'watch-several', 'watch'> & { readonly watched: readonly AggregateRoute[] })
  | OtherRoute<'openapi', 'openapi'>

type Parts = [string, string, string]

const OPENAPI: Route = { is: 'openapi', id: '', action: 'openapi' }

export class Routes {
  readonly #byPath: ReadonlyMap<string, Exposed>
  readonly #queries: ReadonlyMap<string, QueryRoute>
  /** It ends in a slash. */
  readonly #base: string | undefined

  constructor({ aggregates, queries, basePath }: Pick<Settings, 'aggregates' | 'queries' | 'basePath'>) {
    this.#base = basePath?.replace(/\/?$/, '/')
    this.#byPath = new Map(aggregates.map((exposed) => [exposed.path, exposed]))
    this.#queries = new Map(queries.map((query) => [query.name, { is: 'query', id: '', action: 'query', query }]))
  }

  /** Throws a `Problem`. */
  match({ url, method }: Request): Route {
    const route = this.#routeAt(url)
    if (route === undefined)
      throw Problem.refusal(
        404,
        'NOT_FOUND',
        'No route has this path. An id must be percent-encoded, and cannot be "." or "..".',
      )
    if (route.exposed && route.id === '') throw Problem.invalid('The id must not be empty.')
    const allow = methodsOf(route)
    if (allow.includes(method)) return route
    throw Problem.refusal(405, 'METHOD_NOT_ALLOWED', `This path takes only ${allow.join(' and ')}.`, {
      allow: allow.join(', '),
    })
  }

  #routeAt(url: string): Route | undefined {
    const [start, query] = [url.indexOf('/', 'https://'.length), url.indexOf('?')]
    const path = url.slice(start, query < 0 ? url.length : query)
    if (this.#base === undefined) return this.#routeEndingIn(lastPartsOf(path), url)
    if (!path.startsWith(this.#base)) return undefined
    const rest = path.slice(this.#base.length - 1)
    const route = this.#routeEndingIn(lastPartsOf(rest), url)
    return route && rest.split('/').length - 1 === partCountOf(route) ? route : undefined
  }

  #routeEndingIn([first, second, last]: Parts, url: string): Route | undefined {
    const withAction = this.#byPath.get(first)
    if (withAction?.commands.has(last)) return { is: 'command', exposed: withAction, id: second, action: last }
    if (withAction?.view && last === WATCH_PATH) return { is: 'watch', exposed: withAction, id: second, action: last }
    const exposed = this.#byPath.get(second)
    if (exposed) return exposed.view && last !== '' ? { is: 'read', exposed, id: last, action: 'read' } : undefined
    if (last === WATCH_PATH) return this.#watchOfSeveral(new Set(new URL(url).searchParams.getAll('of')))
    return last === OPENAPI_PATH ? OPENAPI : this.#queries.get(last)
  }

  #watchOfSeveral(names: ReadonlySet<string>): Route | undefined {
    if (names.size === 0) return undefined
    if (names.size > MAX_WATCHED) throw Problem.invalid(`One stream can watch at most ${MAX_WATCHED} aggregates.`)
    const watched = [...names].map((name): AggregateRoute => {
      const [, path = '', id = ''] = /^([^/]+)\/(.+)$/s.exec(name) ?? []
      const exposed = this.#byPath.get(path)
      if (exposed?.view) return { is: 'watch', exposed, id, action: 'watch' }
      throw Problem.invalid(`The parameter "of" must be "{path}/{id}" of an aggregate with a view, not ${quote(name)}.`)
    })
    return { is: 'watch-several', id: '', action: 'watch', watched }
  }
}

function methodsOf({ is, action }: Route): string[] {
  return is === 'command' ? ['POST'] : action === 'watch' ? ['GET'] : ['GET', 'HEAD']
}

function partCountOf({ is, exposed }: Route): number {
  return exposed === undefined ? 1 : is === 'read' ? 2 : 3
}

function lastPartsOf(path: string): Parts {
  const parts: Parts = ['', '', '']
  for (let index = 2, end = path.length; index >= 0 && end > 0; index--) {
    const slash = path.lastIndexOf('/', end - 1)
    parts[index] = decoded(path.slice(slash + 1, end))
    end = slash
  }
  return parts
}

function decoded(part: string): string {
  try {
    return part.includes('%') ? decodeURIComponent(part) : part
  } catch {
    throw Problem.invalid(
      `The part ${quote(part)} of the path is not percent-encoded UTF-8. Write a percent sign as %25.`,
    )
  }
}
