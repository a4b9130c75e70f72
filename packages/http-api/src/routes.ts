// Routes are matched from the end of the path, so the API works under any prefix, whether or not the server strips it.
import { quote } from '@wow/cluster-core/internal'
import type { Exposed } from './expose.ts'
import { Problem } from './problem.ts'

export interface AggregateRoute {
  readonly is: 'command' | 'read' | 'watch'
  readonly exposed: Exposed
  readonly id: string
  /** The command's type, or the same as `is`. */
  readonly action: string
}

export type Route = AggregateRoute | { readonly is: 'openapi'; readonly exposed?: undefined; id: ''; action: 'openapi' }

const OPENAPI: Route = { is: 'openapi', id: '', action: 'openapi' }

export class Routes {
  readonly #byPath: ReadonlyMap<string, Exposed>

  constructor(aggregates: readonly Exposed[]) {
    this.#byPath = new Map(aggregates.map((exposed) => [exposed.path, exposed]))
  }

  /** Throws a `Problem`. */
  match({ url, method }: Request): Route {
    const route = this.#routeAt(lastPartsOf(url))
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

  #routeAt([first, second, last]: readonly [string, string, string]): Route | undefined {
    const withAction = this.#byPath.get(first)
    if (withAction?.commands.has(last)) return { is: 'command', exposed: withAction, id: second, action: last }
    if (withAction?.view && last === 'watch') return { is: 'watch', exposed: withAction, id: second, action: last }
    const exposed = this.#byPath.get(second)
    if (exposed) return exposed.view && last !== '' ? { is: 'read', exposed, id: last, action: 'read' } : undefined
    return last === 'openapi.json' ? OPENAPI : undefined
  }
}

function methodsOf({ is }: Route): string[] {
  return is === 'command' ? ['POST'] : is === 'watch' ? ['GET'] : ['GET', 'HEAD']
}

function lastPartsOf(url: string): [string, string, string] {
  const [start, query] = [url.indexOf('/', 'https://'.length), url.indexOf('?')]
  const parts: [string, string, string] = ['', '', '']
  for (let index = 2, end = query < 0 ? url.length : query; index >= 0 && end > start; index--) {
    const slash = url.lastIndexOf('/', end - 1)
    parts[index] = decoded(url.slice(slash + 1, end))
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
