import { Buffer } from 'node:buffer'
import { IncomingMessage } from 'node:http'
import { Readable } from 'node:stream'
import { errorText } from '@wow/cluster-core/internal'
import { parsedBytesOf, type BodyClaim } from './body-budget.ts'
import type { Settings } from './options.ts'
import { ParsePacer, SMALL_BODY_BYTES } from './parse-pacer.ts'
import { Problem } from './problem.ts'

type BodyLimits = Pick<Settings, 'maxBodyBytes' | 'bodyTimeoutMs'>

const JSON_TYPE = /^application\/json\s*(;|$)/i
/** Without `fatal`, a broken byte would become another character in silence. It drops a byte order mark. */
const utf8 = new TextDecoder('utf-8', { fatal: true })
/** All APIs of a process share one event loop. */
const pacer = new ParsePacer()

/** Where a request comes from, if that is node:http. */
export interface NodeSource {
  readonly incoming: IncomingMessage & { readonly body?: unknown }
  /** A middleware had read the body before the API got the request. */
  readonly wasRead: boolean
}

export function refuseLongBody({ headers }: Request, maxBytes: number): void {
  if (Number(headers.get('content-length')) > maxBytes) throw tooLarge(maxBytes)
}

/** After a middleware the request would seem to have no body, and a check of it in `authorize` might pass by mistake. */
export function withParsedBody({ url, method, headers }: Request, { incoming }: NodeSource): Request {
  return new Request(url, { method, headers: [...headers], body: JSON.stringify(parsedEarlier(incoming)) })
}

/** Nothing if the body is empty. Rejects with a `Problem`. */
export async function readJson(
  request: Request,
  source: NodeSource | undefined,
  limits: BodyLimits,
  claim: BodyClaim,
): Promise<unknown> {
  const { headers } = request
  const type = headers.get('content-type')
  if (type !== null && !JSON_TYPE.test(type)) throw notJson()
  if (source?.wasRead) return parsedEarlier(source.incoming)
  const bytes = await readBytes(streamOf(request, source?.incoming), limits, claim)
  if (bytes.length === 0) return undefined
  if (type === null) throw notJson()
  if (bytes.length > SMALL_BODY_BYTES) await pacer.admit(bytes.length)
  try {
    const json = utf8.decode(bytes)
    claim.add(parsedBytesOf(json))
    return JSON.parse(json)
  } catch (error) {
    if (error instanceof Problem) throw error
    throw Problem.invalid(`The body must be uncompressed JSON in UTF-8: ${errorText(error)}`)
  }
}

/** Node's own stream is much faster, but a `request.clone()` in `authorize` has begun to read that. */
function streamOf(request: Request, incoming: IncomingMessage | undefined): Readable {
  if (incoming && !incoming.readableDidRead && incoming.listenerCount('data') === 0 && !incoming.readableEnded)
    return incoming
  if (request.bodyUsed) throw new Error('authorize has read the body. Let it call the body() that it is given')
  return request.body === null ? Readable.from([]) : Readable.fromWeb(request.body as never)
}

/** It leaves the stream open past a limit, so that the refusal can still be sent. */
function readBytes(source: Readable, { maxBodyBytes, bodyTimeoutMs }: BodyLimits, claim: BodyClaim): Promise<Buffer> {
  let timer: NodeJS.Timeout | undefined
  return new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = []
    let bytes = 0
    let isRefused = false
    const giveUp = (problem: Problem): void => {
      source.off('data', onData).pause()
      chunks.length = 0
      reject(problem)
    }
    const onData = (chunk: Buffer): void => {
      bytes += chunk.length
      if (bytes > maxBodyBytes) return giveUp(tooLarge(maxBodyBytes))
      try {
        if (!isRefused) claim.add(chunk.length)
      } catch (problem) {
        isRefused = true
        chunks.length = 0
        reject(problem)
      }
      // The rest of a refused body is read and dropped, so that its connection can be used again.
      if (!isRefused) chunks.push(chunk)
    }
    const onBreak = (): void => reject(Problem.invalid('The connection closed before the end of the body.'))
    if (source.destroyed) return onBreak()
    // Or else a few stalled uploads would hold the budget of all requests.
    if (!hasArrived(source)) timer = setTimeout(() => giveUp(tooSlow(bodyTimeoutMs)), bodyTimeoutMs)
    source.on('data', onData).on('error', onBreak)
    source.on('end', () => resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks.splice(0))))
  }).finally(() => clearTimeout(timer))
}

/** Only node:http can tell. It sets `complete` a moment after it has buffered the last byte. */
function hasArrived(source: Readable): boolean {
  if (!(source instanceof IncomingMessage)) return false
  return source.complete || source.readableLength >= Number(source.headers['content-length'])
}

/** As by `express.json()`. */
function parsedEarlier({ body }: NodeSource['incoming']): unknown {
  if (body !== undefined && !Buffer.isBuffer(body)) return body
  throw new Error(
    'A middleware has read the body, and has not left its JSON in request.body. Mount the API before that middleware',
  )
}

function notJson(): Problem {
  return Problem.invalid('The Content-Type must be application/json.', 415)
}

function tooLarge(maxBytes: number): Problem {
  return Problem.invalid(`The body is larger than the limit of ${maxBytes} bytes.`, 413)
}

function tooSlow(timeoutMs: number): Problem {
  return Problem.invalid(`The body did not arrive within ${timeoutMs} ms.`, 408)
}
