import type { IncomingMessage, ServerResponse } from 'node:http'
import { functionOption, parseOptions } from '@wow/cluster-core/internal'
import { z } from 'zod'
import { checkInspectable, createSite, type Inspectable, type SiteRequest, type SiteResponse } from './site.ts'

export interface ConsoleOptions<Incoming> {
  /** Called for every request. If it throws or returns anything but `true`, the response is a 403. Required. */
  readonly authorize: (request: Incoming) => boolean | Promise<boolean>
}

/** For `node:http`, Express and Fastify, under any path. The handler never rejects. */
export function consoleHandler<Incoming extends IncomingMessage = IncomingMessage>(
  node: Inspectable,
  options: ConsoleOptions<Incoming>,
): (request: Incoming, response: ServerResponse) => Promise<void> {
  const serve = guardedSite('consoleHandler', node, options)
  return async (request, response) => {
    // Express strips the prefix from `url`, which hides a missing trailing slash.
    const { method, url = '/', originalUrl = url } = request as Incoming & { originalUrl?: string }
    const { status, headers, body } = await serve(request, { method, url: originalUrl })
    try {
      response.writeHead(status, headers).end(method === 'HEAD' ? undefined : body)
    } catch {
      // The application has already responded, for example after its own timeout.
      response.end()
    }
  }
}

/** For Hono, and other servers that use `Request` and `Response`. */
export function consoleFetchHandler(
  node: Inspectable,
  options: ConsoleOptions<Request>,
): (request: Request) => Promise<Response> {
  const serve = guardedSite('consoleFetchHandler', node, options)
  return async (request) => {
    const { status, headers, body } = await serve(request, request)
    return new Response(request.method === 'HEAD' ? null : body, { status, headers })
  }
}

function guardedSite<Incoming>(
  caller: string,
  node: Inspectable,
  options: ConsoleOptions<Incoming>,
): (request: Incoming, target: Omit<SiteRequest, 'authorize'>) => Promise<SiteResponse> {
  checkInspectable(caller, node)
  const schema = z.strictObject({ authorize: functionOption<typeof options.authorize>() })
  const { authorize } = parseOptions(caller, schema, options ?? {})
  const site = createSite(node)
  return (request, { method, url }) => site({ method, url, authorize: () => authorize(request) })
}
