import type { IncomingMessage, ServerResponse } from 'node:http'
import { functionOption, parseOptions } from '@wow/cluster-core/internal'
import { z } from 'zod'
import { checkInspectable, type Inspectable } from './inspectable.ts'
import { siteOf, type Answer, type Visit } from './site.ts'

export interface ConsoleOptions<Incoming> {
  /** Asked for every request. Anything but `true`, or a throw, is a 403. No default. */
  readonly authorize: (request: Incoming) => boolean | Promise<boolean>
}

/** For `node:http`, Express and Fastify, under any path. The handler never rejects. */
export function consoleHandler<Incoming extends IncomingMessage = IncomingMessage>(
  node: Inspectable,
  options: ConsoleOptions<Incoming>,
): (request: Incoming, response: ServerResponse) => Promise<void> {
  const visit = guardedSite('consoleHandler', node, options)
  return async (request, response) => {
    // Express takes the prefix off `url`, and with it the sign of a missing slash.
    const { method, url = '/', originalUrl = url } = request as Incoming & { originalUrl?: string }
    const { status, headers, body } = await visit(request, { method, url: originalUrl })
    try {
      response.writeHead(status, headers).end(method === 'HEAD' ? undefined : body)
    } catch {
      // The host has answered in the meantime, as on a timeout of its own.
      response.end()
    }
  }
}

/** For Hono, and other servers that speak `Request` and `Response`. */
export function consoleFetchHandler(
  node: Inspectable,
  options: ConsoleOptions<Request>,
): (request: Request) => Promise<Response> {
  const visit = guardedSite('consoleFetchHandler', node, options)
  return async (request) => {
    const { status, headers, body } = await visit(request, request)
    return new Response(request.method === 'HEAD' ? null : body, { status, headers })
  }
}

function guardedSite<Incoming>(
  caller: string,
  node: Inspectable,
  options: ConsoleOptions<Incoming>,
): (request: Incoming, line: Omit<Visit, 'authorize'>) => Promise<Answer> {
  checkInspectable(caller, node)
  const schema = z.strictObject({ authorize: functionOption<typeof options.authorize>() })
  const { authorize } = parseOptions(caller, schema, options ?? {})
  const site = siteOf(node)
  return (request, { method, url }) => site({ method, url, authorize: () => authorize(request) })
}
