// Serves the console's requests, independently of the HTTP server in use.
import { readFile } from 'node:fs/promises'
import type { ClusterView } from '@wow/cluster-core'
import { errorText } from '@wow/cluster-core/toolkit'
import type { Caller } from '@wow/kernel'
import { HttpError } from './http-error.ts'
import { overviewOf } from './overview.ts'
import { Searches } from './search.ts'

/** Just under the page's polling interval, so that each poll gets new data. */
const FRESH_MS = 900
const TEXT = 'text/plain; charset=utf-8'
const JSON_TYPE = 'application/json'
const ASSET_FOLDER = new URL('../dist/page/', import.meta.url)
const ASSET_TYPES = new Map([
  ['index.html', 'text/html; charset=utf-8'],
  ['console.js', 'text/javascript; charset=utf-8'],
  ['console.css', 'text/css; charset=utf-8'],
  ['icon.svg', 'image/svg+xml'],
  ['licences.txt', TEXT],
])
const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
  allow: 'GET, HEAD',
}

export interface SiteRequest {
  readonly method: string | undefined
  /** With the prefix under which the console is mounted, and the query. */
  readonly url: string
  readonly authorize: () => unknown
}

export interface SiteResponse {
  readonly status: number
  readonly headers: Record<string, string>
  readonly body: string
}

/** The returned function never rejects. */
export function createSite(node: Inspectable): (request: SiteRequest) => Promise<SiteResponse> {
  const caller = node as Partial<Caller>
  const inspect = sharedCall(async () => {
    const view = await node.inspect()
    return { view, json: JSON.stringify(overviewOf(view, caller)) }
  }, FRESH_MS)
  const searches = new Searches(caller, async () => (await inspect()).view)

  /** Only the last segment of the path counts, so the prefix need not be known. */
  async function route(url: string): Promise<SiteResponse> {
    const path = url.split('?', 1)[0]!
    const query = url.slice(path.length)
    const name = path.slice(path.lastIndexOf('/') + 1) || 'index.html'
    if (name === 'overview.json') return response(200, JSON_TYPE, (await inspect()).json)
    if (name === 'search.json')
      return response(200, JSON_TYPE, JSON.stringify(await searches.run(new URLSearchParams(query))))
    const type = ASSET_TYPES.get(name)
    if (type !== undefined) return response(200, type, await readFile(new URL(name, ASSET_FOLDER), 'utf8'))
    const redirect = response(307, TEXT, '')
    return { ...redirect, headers: { ...redirect.headers, location: `./${name}/${query}` } }
  }

  return async (request) => {
    try {
      await checkAccess(request)
      return await route(request.url)
    } catch (error) {
      return response(error instanceof HttpError ? error.status : 500, TEXT, errorText(error))
    }
  }
}

async function checkAccess({ method, authorize }: SiteRequest): Promise<void> {
  let isAllowed: unknown
  try {
    isAllowed = await authorize()
  } catch {
    // The error may hold secrets, so do not send it to an unauthorized client.
    throw new HttpError(403, 'Forbidden: the authorize function threw.')
  }
  if (isAllowed !== true) throw new HttpError(403, 'Forbidden.')
  if (method !== 'GET' && method !== 'HEAD') throw new HttpError(405, 'The console is read-only.')
}

function response(status: number, type: string, body: string): SiteResponse {
  const headers = { ...HEADERS, 'content-type': type, 'content-length': String(Buffer.byteLength(body)) }
  return { status, headers, body }
}

/** Callers share the result of one call while it runs, and until `freshMs` after it began. */
function sharedCall<Value>(call: () => Promise<Value>, freshMs: number): () => Promise<Value> {
  let latest: Promise<Value>
  let isOpen = false
  let startedAt = -Infinity
  return () => {
    if (isOpen || performance.now() - startedAt < freshMs) return latest
    isOpen = true
    startedAt = performance.now()
    return (latest = call().finally(() => (isOpen = false)))
  }
}

/** A node or a client. Without a kernel, the console has no search and no subscriptions. */
export interface Inspectable {
  inspect(): Promise<ClusterView>
}

export function checkInspectable(caller: string, node: Inspectable): void {
  if (typeof node?.inspect !== 'function')
    throw new TypeError(`${caller}: the first argument must be a node or a client that has started`)
}
