// Answers one request, whichever server it came through.
import { ResultCodes, systemClock } from '@wow/cluster-core'
import { errorText, HEAP_BUDGETS, Reporter } from '@wow/cluster-core/internal'
import { ReadError, type Caller, type Ref, type Schemas } from '@wow/kernel'
import { jsonAnswer, type Answer } from './answer.ts'
import { grantOf, type Access, type FullGrant, type Grant } from './authorize.ts'
import { BodyBudget, BodyClaim } from './body-budget.ts'
import { readJson, refuseLongBody, withParsedBody, type NodeSource } from './body.ts'
import { expectedTagOf, refuseOtherSites, requestIdOf } from './command-headers.ts'
import { openApiDocument } from './openapi/document.ts'
import type { Settings } from './options.ts'
import { plainJson } from './plain-json.ts'
import { CLOSING, ERASED, FAILED, Problem } from './problem.ts'
import { Routes, type AggregateRoute, type QueryRoute, type Route } from './routes.ts'
import { TimeoutError } from './user-code.ts'
import { eventsOfOne, EventsOfSeveral, type NamedWatch, type ViewEvents } from './view-events.ts'
import { passingFault, ViewStream } from './view-stream.ts'
import { WatcherShares } from './watcher-shares.ts'

type AnyRef = Ref<unknown, Schemas, Record<string, unknown>>

export class Endpoints {
  readonly #routes: Routes
  readonly #document: string
  readonly #reporter: Reporter
  readonly #watcherShares: WatcherShares
  readonly #streams = new Set<ViewStream>()
  readonly #bodyBudget = new BodyBudget(HEAP_BUDGETS.httpBodies)
  #takesStreams = true

  constructor(
    private readonly caller: Caller,
    private readonly settings: Settings,
  ) {
    this.#routes = new Routes(settings)
    this.#watcherShares = new WatcherShares(caller, settings.watchersPerUser)
    this.#document = JSON.stringify(openApiDocument(settings))
    this.#reporter = new Reporter({ service: settings.info.title, logger: settings.logger, clock: systemClock })
  }

  /** Never rejects. */
  async answer(request: Request, source?: NodeSource): Promise<Answer> {
    let route: Route | undefined
    const claim = new BodyClaim(this.#bodyBudget)
    try {
      route = this.#routes.match(request)
      if (route.is === 'command') return await this.#send(route, request, source, claim)
      if (route.is === 'watch')
        return await this.#watch(route, [route], request, ([one]) =>
          eventsOfOne(one!, request.headers.get('last-event-id')),
        )
      if (route.is === 'watch-several')
        return await this.#watch(route, route.watched, request, (all) => new EventsOfSeveral(all))
      const grant = await this.#grantToGet(route, request)
      if (route.is === 'query') return await answerQuery(route, request, grant)
      return route.is === 'read' ? await this.#read(route, grant.id) : jsonAnswer(this.#document)
    } catch (error) {
      const problem = this.#problemOf(error, route)
      const isTemporary = problem.status >= 500 || problem.status === 429
      const mayPass = problem === CLOSING || (isTemporary && request.headers.has('last-event-id'))
      return route?.action === 'watch' && mayPass ? passingFault(problem) : problem.answer
    } finally {
      claim.release()
    }
  }

  endStreams(): void {
    this.#takesStreams = false
    for (const stream of this.#streams) stream.end()
  }

  async #send(
    route: AggregateRoute,
    request: Request,
    source: NodeSource | undefined,
    claim: BodyClaim,
  ): Promise<Answer> {
    const { trustedOrigins, maxBodyBytes } = this.settings
    refuseOtherSites(request, trustedOrigins)
    refuseLongBody(request, maxBodyBytes)
    let reading: Promise<unknown> | undefined
    const readBody = (): Promise<unknown> => (reading ??= readJson(request, source, this.settings, claim))
    const shown = source?.wasRead ? withParsedBody(request, source) : request
    const { user, id, meta } = await grantOf(this.settings, accessOf(route, shown, readBody))
    claim.assignTo(user)
    const [requestId, expectedTag] = [requestIdOf(request.headers, user), expectedTagOf(request.headers)]
    const body = await readBody()
    const { waitFor } = route.exposed.commands.get(route.action)!
    const result = await this.#ref(route, id).send(route.action, body, {
      requestId,
      expectedTag,
      meta,
      waitFor,
      tagged: true,
    })
    // A decide may use one of Wow's own codes. Of those, only a failed If-Match is logged with a version too.
    const isDecided =
      result.status === 'rejected' &&
      result.version !== undefined &&
      !(expectedTag && result.code === ResultCodes.VERSION_MISMATCH)
    if (result.status !== 'committed') return Problem.of(result, isDecided).answer
    const { status: outcome, code, version, duplicate, value, handled, tag } = result
    const reason = result.handled === false ? result.reason : undefined
    const fields = JSON.stringify({ outcome, code, requestId: result.requestId, version, duplicate, handled, reason })
    return jsonAnswer(value === undefined ? fields : `${fields.slice(0, -1)},"value":${plainJson(value)}}`, tag)
  }

  async #read(route: AggregateRoute, id: string): Promise<Answer> {
    const { state, version, tag, erased } = await this.#ref(route, id).read({ tagged: true })
    if (erased) throw ERASED
    return jsonAnswer(`{"version":${version},"view":${route.exposed.view!.textOf(state)}}`, tag)
  }

  async #watch(
    route: Route,
    watched: readonly AggregateRoute[],
    request: Request,
    eventsOf: (watches: NamedWatch[]) => ViewEvents,
  ): Promise<Answer> {
    const grants = await this.#grantsToWatch(watched, request)
    if (!this.#takesStreams) throw CLOSING
    const watches = watched.map((each, index): NamedWatch => ({
      readings: this.#ref(each, grants[index]!.id).watch({ tagged: true }),
      view: each.exposed.view!,
      of: `${each.exposed.path}/${each.id}`,
    }))
    const source = {
      events: eventsOf(watches),
      reauthorize: async (): Promise<void> => {
        const latest = await this.#grantsToWatch(watched, request)
        // The reader then comes back, and gets the other aggregate.
        if (latest.some(({ id }, index) => id !== grants[index]!.id)) stream.end()
      },
      problemOf: (error: unknown) => this.#problemOf(error, route),
    }
    // Nothing is awaited from here until the watchers are open, so the next request sees them in the node's count.
    const release = this.#watcherShares.take(grants.map(({ user }) => user))
    const stream: ViewStream = new ViewStream(source, this.settings, () => {
      this.#streams.delete(stream)
      release()
    })
    this.#streams.add(stream)
    return stream.open()
  }

  /** The first is asked for alone, so that one request of a stranger does not start a hundred look-ups of a session. */
  async #grantsToWatch([first, ...others]: readonly AggregateRoute[], request: Request): Promise<FullGrant[]> {
    const grantTo = (route: AggregateRoute): Promise<FullGrant> => this.#grantToGet(route, request)
    return [await grantTo(first!), ...(await Promise.all(others.map(grantTo)))]
  }

  #grantToGet(route: Route, request: Request): Promise<FullGrant> {
    return grantOf(
      this.settings,
      accessOf(route, request, async () => undefined),
    )
  }

  #ref({ exposed }: AggregateRoute, id: string): AnyRef {
    return this.caller.ref(exposed.aggregate as never, id) as AnyRef
  }

  #problemOf(error: unknown, route: Route | undefined): Problem {
    if (error instanceof Problem) return error
    if (error instanceof ReadError && error.status !== 'failed') return Problem.of(error)
    const subject = `${route?.is === 'query' ? route.query.name : (route?.exposed?.path ?? '')} ${route?.action}`.trim()
    const message = `A request for "${subject}" failed: ${errorText(error)}`
    this.#reporter.notify({ level: 'error', kind: 'request-failed', subject, message, error })
    return error instanceof TimeoutError ? error.problem : FAILED
  }
}

async function answerQuery({ query }: QueryRoute, request: Request, { user, meta = {} }: Grant): Promise<Answer> {
  return jsonAnswer(await query.textFor({ request, user, meta }))
}

function accessOf(route: Route, request: Request, body: Access['body']): Access {
  const access = { request, body, aggregate: route.exposed?.aggregate.name ?? '', id: route.id, action: route.action }
  return route.is === 'query' ? { ...access, query: route.query.name } : access
}
