import type { Logger } from '@wow/cluster-core'
import { countOption, durationOption, functionOption, portOption, quote } from '@wow/cluster-core/internal'
import type { Caller } from '@wow/kernel'
import { z } from 'zod'
import type { Authorize } from './authorize.ts'
import type { ExposedQuery } from './expose-query.ts'
import type { Exposed } from './expose.ts'

export interface HttpApiOptions {
  readonly aggregates: readonly Exposed[]
  /** Default: none. */
  readonly queries?: readonly ExposedQuery[] | undefined
  /** Decides on each request to a route. */
  readonly authorize: Authorize
  /** How long `authorize` may take, with its wait for `body()`. Default: 60,000. */
  readonly authorizeTimeoutMs?: number | undefined
  /** What must stand before each route in the path that the API gets, such as `/api` or `/`. Default: anything. */
  readonly basePath?: string | undefined
  /** Other origins whose pages may post commands, such as `https://app.example.com`. Default: none. */
  readonly trustedOrigins?: readonly string[] | undefined
  /** Default: 1 MiB. */
  readonly maxBodyBytes?: number | undefined
  /** How long a body may take to arrive. Default: 30,000. */
  readonly bodyTimeoutMs?: number | undefined
  /** How often a stream gets a `heartbeat` event. One that takes no data for two of these is cut. Default: 15,000. */
  readonly heartbeatMs?: number | undefined
  /** How often an open stream is authorised again. Default: 60,000. */
  readonly reauthorizeMs?: number | undefined
  /**
   * How many aggregates one user may watch once nine tenths of `maxWatchers` are in use.
   * Default: 1,000, or a twentieth of `maxWatchers` if that is less.
   */
  readonly watchersPerUser?: number | undefined
  /** For the OpenAPI document. Default: `{ title: 'API', version: '1' }`. */
  readonly info?: { readonly title: string; readonly version: string; readonly description?: string } | undefined
  /** Gets the errors that callers are not shown. Default: the console. */
  readonly logger?: Logger | undefined
}

export type Settings = z.output<typeof settingsSchema>

const isOrigin = (text: string): boolean => URL.parse(text)?.origin === text
const isPath = (text: string): boolean => URL.parse(text, 'http://host')?.pathname === text

const settingsSchema = z.strictObject({
  aggregates: z.array(
    z.custom<Exposed>((value) => (value as Exposed)?.commands instanceof Map, 'must be made by expose'),
  ),
  queries: z
    .array(
      z.custom<ExposedQuery>(
        (value) => typeof (value as ExposedQuery)?.textFor === 'function',
        'must be made by exposeQuery',
      ),
    )
    .refine((all) => new Set(all.map((query) => query?.name)).size === all.length, 'two queries have the same name')
    .default([]),
  authorize: functionOption<Authorize>(),
  authorizeTimeoutMs: durationOption.default(60_000),
  basePath: z.string().refine(isPath, 'must be a percent-encoded path, such as "/api"').optional(),
  trustedOrigins: z
    .array(z.string().refine(isOrigin, 'must be an origin without a path, such as "https://example.com"'))
    .default([]),
  maxBodyBytes: countOption.default(1024 * 1024),
  bodyTimeoutMs: durationOption.default(30_000),
  heartbeatMs: durationOption.default(15_000),
  reauthorizeMs: durationOption.default(60_000),
  watchersPerUser: countOption.optional(),
  info: z
    .strictObject({ title: z.string(), version: z.string(), description: z.string().optional() })
    .default({ title: 'API', version: '1' }),
  logger: portOption<Logger>('a logger with info, warn and error', ['info', 'warn', 'error']).optional(),
})

export function settingsSchemaFor(caller: Caller): typeof settingsSchema {
  return settingsSchema.superRefine(({ aggregates }, check) => {
    for (const [index, exposed] of aggregates.entries()) {
      const isRepeated = aggregates.findIndex(({ path }) => path === exposed.path) < index
      const message = isRepeated
        ? `the path ${quote(exposed.path)} is taken: give it a path`
        : mismatchOf(exposed, caller)
      if (message !== undefined) check.addIssue({ code: 'custom', path: ['aggregates', index], message })
    }
  })
}

function mismatchOf({ aggregate, commands }: Exposed, caller: Caller): string | undefined {
  const isIt = ({ context, name }: Exposed['aggregate']): boolean =>
    context === aggregate.context && name === aggregate.name
  if (!caller.aggregates.some(isIt)) return `the node or client does not have the aggregate ${quote(aggregate.name)}`
  const missing = [...commands.values()]
    .flatMap(({ waitFor = [] }) => waitFor.map((given) => (typeof given === 'string' ? given : given?.name)))
    .filter((wanted) => !caller.subscriptions.some(({ name, aggregates }) => name === wanted && aggregates.some(isIt)))
  return missing.length === 0
    ? undefined
    : `the node or client has no subscription ${quote(missing[0])} to ${aggregate.name}`
}
