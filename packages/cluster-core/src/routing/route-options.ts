import { optionNamesProblem } from '../parse-options.ts'
import { quote } from '../text.ts'
import { MAX_TIMER_MS } from '../time/system-clock.ts'

export interface RouteOptions {
  /** The call settles within this time. Default: the node's `timeoutMs`. */
  readonly timeoutMs?: number | undefined
  /** Ends the wait early: `not-executed` where the command could still be withdrawn, else `unknown`. */
  readonly signal?: AbortSignal | undefined
  /** Repeats `not-executed` and `unknown` under one request id until `timeoutMs`. The executor must deduplicate. */
  readonly retry?: boolean | undefined
}

const ROUTE_OPTIONS = ['timeoutMs', 'signal', 'retry']

export function routeOptionsProblem(options: RouteOptions): string | undefined {
  const problem = optionNamesProblem(options, ROUTE_OPTIONS)
  if (problem !== undefined) return problem
  const { timeoutMs, signal, retry } = options
  if (timeoutMs !== undefined && !(typeof timeoutMs === 'number' && timeoutMs > 0 && timeoutMs <= MAX_TIMER_MS)) {
    return `timeoutMs must be a number above 0 and at most ${MAX_TIMER_MS}, not ${quote(timeoutMs)}`
  }
  if (signal !== undefined && typeof signal?.addEventListener !== 'function') return 'signal must be an AbortSignal'
  if (retry !== undefined && typeof retry !== 'boolean') return `retry must be true or false, not ${quote(retry)}`
  return undefined
}
