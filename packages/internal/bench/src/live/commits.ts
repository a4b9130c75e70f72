// Follows commits from the process that writes to the process that watches.
import { check } from '../durable/work.ts'
import type { Load, TurnReport } from '../harness/participant.ts'
import type { Remote } from '../harness/remote.ts'
import { seenAt, type Commit } from './timeline.ts'
import type { WatchingCalls } from './watchers.ts'

export interface WritingCalls {
  /** Deposits go round the accounts. */
  deposit(work: { ids: readonly string[]; load: Load }): Promise<TurnReport>
  /** Those that this process has made since the last call. */
  takeCommits(): Commit[]
}

export type Writer = Pick<Remote<WritingCalls>, 'ask'>
export type Watching = Pick<Remote<WatchingCalls>, 'ask'>

/** Throws unless the writer itself has committed so many deposits since the last call. */
export async function takeCommits(writer: Writer, deposits: number): Promise<Commit[]> {
  const commits = await writer.ask('takeCommits')
  const committed = commits.reduce((total, { first, last }) => total + last - first + 1, 0)
  check(committed === deposits, { committed, deposits })
  return commits
}

/** Waits until the watchers have all the commits, and gives when they had each. */
export async function whenSeen(watching: Watching, commits: Commit[]): Promise<(Commit & { seenAt: number })[]> {
  const versions = new Map(commits.toSorted((a, b) => a.last - b.last).map(({ id, last }) => [id, last]))
  const moves = await watching.ask('catchUp', versions)
  return commits.map((commit) => ({ ...commit, seenAt: seenAt(commit, moves) }))
}

/** The longest that any watcher was without a commit. */
export async function worstDelayMs(watching: Watching, commits: Commit[]): Promise<number> {
  return (await whenSeen(watching, commits)).reduce((worst, { seenAt, at }) => Math.max(worst, seenAt - at), -Infinity)
}
