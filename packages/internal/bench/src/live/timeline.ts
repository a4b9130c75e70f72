// When versions were committed, and when watchers had them.
import { check } from '../durable/work.ts'

/** One write to an account. Each deposit is of 1, so an account's balance is its version. */
export interface Commit {
  readonly id: string
  /** The first and the last version that it made. */
  readonly first: number
  readonly last: number
  /** When the statement was sent, and when the writer heard that it was durable. */
  readonly startedAt: number
  readonly at: number
}

/** When the last of an account's watchers left a version, and the newest that any of them went to. */
export interface Move {
  readonly from: number
  to: number
  at: number
}

/** By account, and then by `from`. */
export type Moves = Map<string, Map<number, Move>>

/** In milliseconds on the machine's monotonic clock, which all its processes share. */
export function now(): number {
  const [seconds, nanoseconds] = process.hrtime()
  return seconds * 1e3 + nanoseconds / 1e6
}

/** When all watchers had the commit's first version, or a later one. */
export function seenAt({ id, first }: Commit, moves: Moves): number {
  const past = [...(moves.get(id)?.values() ?? [])].filter(({ from, to }) => from < first && first <= to)
  check(past.length > 0, `no watcher got version ${first} of ${id}`)
  return Math.max(...past.map(({ at }) => at))
}
