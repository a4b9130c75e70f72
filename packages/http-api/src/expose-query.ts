import { Buffer } from 'node:buffer'
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import { countOption, durationOption, functionOption, parseOptions, quote } from '@wow/cluster-core/internal'
import { z } from 'zod'
import type { Describing } from './expose.ts'
import { isPathPart, OPENAPI_PATH, WATCH_PATH } from './paths.ts'
import { plainJson } from './plain-json.ts'
import { CLOSING, Problem } from './problem.ts'
import { awaitUserCode, TimeoutError } from './user-code.ts'

const MAX_DETAIL_LENGTH = 1000

export interface QueryContext {
  readonly request: Request
  /** As `authorize` gave it. */
  readonly user: string
  /** As `authorize` gave it, or empty. */
  readonly meta: Readonly<Record<string, string>>
  /** Aborts after `timeoutMs`, or when the caller disconnects. */
  readonly signal: AbortSignal
}

export interface QueryOptions<Params extends StandardSchemaV1, Result, ResultSchema> {
  /** An object's schema. It gets each parameter of the URL as text. Default: the query takes none. */
  readonly params?: Params | undefined
  /** Gives the answer, such as a page of a read model. It must select only what this user may see. */
  readonly run: (params: StandardSchemaV1.InferOutput<Params>, context: QueryContext) => Result
  /** After this long the caller gets a 503. Default: 30,000. */
  readonly timeoutMs?: number | undefined
  /** A larger answer, as JSON, is a 500. Default: 16 MiB. */
  readonly maxResultBytes?: number | undefined
  /** Describes the answer in the OpenAPI document. Default: any JSON. */
  readonly resultSchema?: ResultSchema & NoInfer<Describing<ResultSchema, Awaited<Result>>>
}

/** Made by `exposeQuery`. */
export interface ExposedQuery {
  readonly name: string
  readonly params: StandardSchemaV1
  readonly resultSchema: StandardJSONSchemaV1 | undefined
  /** The answer as JSON. Rejects with what the user's `run` throws, or if it takes too long or its result is too large. */
  textFor(context: Omit<QueryContext, 'signal'>): Promise<string>
}

/** Makes a function public as `GET /{name}`. */
export function exposeQuery<
  Result = never,
  Params extends StandardSchemaV1 = StandardSchemaV1<Record<never, never>>,
  ResultSchema extends StandardJSONSchemaV1 | undefined = undefined,
>(name: string, options: QueryOptions<Params, Result, ResultSchema>): ExposedQuery {
  if (typeof name !== 'string' || !isPathPart(name) || name === WATCH_PATH || name === OPENAPI_PATH)
    throw new TypeError(
      `exposeQuery: the name must be one part of a path, other than "${WATCH_PATH}" and "${OPENAPI_PATH}", not ${quote(name)}`,
    )
  const { params, run, timeoutMs, maxResultBytes, resultSchema } = parseOptions('exposeQuery', optionsSchema, options)
  return {
    name,
    params,
    resultSchema,
    async textFor(context) {
      const { request } = context
      const timeout = new AbortController()
      const signal = AbortSignal.any([timeout.signal, request.signal])
      const result = parseParams(params, request.url).then((parsed) => run(parsed, { ...context, signal }))
      try {
        const text = plainJson(await awaitUserCode('the query', result, timeoutMs))
        if (Buffer.byteLength(text) <= maxResultBytes) return text
        throw new RangeError(`its result is larger than maxResultBytes (${maxResultBytes}). Serve it in pages`)
      } catch (error) {
        if (error instanceof TimeoutError) timeout.abort(error)
        // A query that stops because its caller has left is no fault to log.
        else if (request.signal.aborted) throw CLOSING
        throw error
      }
    },
  }
}

const optionsSchema = z.strictObject({
  params: z
    .custom<StandardSchemaV1>(
      (value) => typeof (value as StandardSchemaV1)?.['~standard']?.validate === 'function',
      'must be a Standard Schema, such as z.object({ … })',
    )
    .default(() => z.object({})),
  run: functionOption<(params: unknown, context: QueryContext) => unknown>(),
  timeoutMs: durationOption.default(30_000),
  maxResultBytes: countOption.default(16 * 1024 * 1024),
  resultSchema: z.custom<StandardJSONSchemaV1>().optional(),
})

/** Rejects with a `Problem` that names the wrong parameter. */
async function parseParams(schema: StandardSchemaV1, url: string): Promise<unknown> {
  const given = new Map<string, string>()
  for (const [name, text] of new URL(url).searchParams) {
    if (given.has(name)) throw Problem.invalid(`The parameter ${quote(name)} is given twice.`)
    // PostgreSQL refuses such text, which would make the caller's mistake a 500.
    if (text.includes('\0')) throw Problem.invalid(`The parameter ${quote(name)} holds a NUL.`)
    given.set(name, text)
  }
  const result = await schema['~standard'].validate(Object.fromEntries(given))
  if (result.issues) throw Problem.invalid(z.prettifyError(result).slice(0, MAX_DETAIL_LENGTH))
  return result.value
}
