// The console's answers, whatever server carries them.
import { readFile } from 'node:fs/promises'
import { errorText } from '@wow/cluster-core/toolkit'
import type { Caller } from '@wow/kernel'
import type { Inspectable } from './inspectable.ts'
import { overviewOf } from './overview.ts'
import { Refusal } from './refusal.ts'
import { Searches } from './search.ts'
import { sharedCall } from './shared-call.ts'

/** A little under the page's second, so that each of its polls finds news. */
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

export interface Visit {
  readonly method: string | undefined
  /** With the prefix under which the console is mounted, and the query. */
  readonly url: string
  readonly authorize: () => unknown
}

export interface Answer {
  readonly status: number
  readonly headers: Record<string, string>
  readonly body: string
}

/** The function that it gives never rejects. */
export function siteOf(node: Inspectable): (visit: Visit) => Promise<Answer> {
  const caller = node as Partial<Caller>
  const look = sharedCall(async () => {
    const view = await node.inspect()
    return { view, json: JSON.stringify(overviewOf(view, caller)) }
  }, FRESH_MS)
  const searches = new Searches(caller, async () => (await look()).view)

  /** Only the last segment of the path counts, so the prefix need not be known. */
  async function route(url: string): Promise<Answer> {
    const path = url.split('?', 1)[0]!
    const query = url.slice(path.length)
    const name = path.slice(path.lastIndexOf('/') + 1) || 'index.html'
    if (name === 'overview.json') return answer(200, JSON_TYPE, (await look()).json)
    if (name === 'search.json')
      return answer(200, JSON_TYPE, JSON.stringify(await searches.run(new URLSearchParams(query))))
    const type = ASSET_TYPES.get(name)
    if (type !== undefined) return answer(200, type, await readFile(new URL(name, ASSET_FOLDER), 'utf8'))
    const redirect = answer(307, TEXT, '')
    return { ...redirect, headers: { ...redirect.headers, location: `./${name}/${query}` } }
  }

  return async (visit) => {
    try {
      await admit(visit)
      return await route(visit.url)
    } catch (error) {
      return answer(error instanceof Refusal ? error.status : 500, TEXT, errorText(error))
    }
  }
}

async function admit({ method, authorize }: Visit): Promise<void> {
  let verdict: unknown
  try {
    verdict = await authorize()
  } catch {
    // What it threw is not for a stranger to read.
    throw new Refusal(403, 'Forbidden: the authorize function threw.')
  }
  if (verdict !== true) throw new Refusal(403, 'Forbidden.')
  if (method !== 'GET' && method !== 'HEAD') throw new Refusal(405, 'The console is read-only.')
}

function answer(status: number, type: string, body: string): Answer {
  const headers = { ...HEADERS, 'content-type': type, 'content-length': String(Buffer.byteLength(body)) }
  return { status, headers, body }
}
