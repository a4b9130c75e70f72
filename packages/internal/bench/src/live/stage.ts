// The processes of one measurement.
import { check } from '../durable/work.ts'
import type { Load, TurnReport } from '../harness/participant.ts'
import { Remote } from '../harness/remote.ts'
import { seenAt, type Commit } from './timeline.ts'
import type { WatchingCalls } from './watchers.ts'
import type { WowCalls, WowConfig } from './wow-main.ts'

export interface WritingCalls {
  /** Deposits go round the accounts. */
  deposit(work: { ids: readonly string[]; load: Load }): Promise<TurnReport>
  /** Those that this process has made since the last call. */
  takeCommits(): Commit[]
}

export type Writer = Pick<Remote<WritingCalls>, 'ask'>
export type Watching = Pick<Remote<WatchingCalls>, 'ask'>

interface Stoppable {
  stop(): Promise<void>
}

export class Stage {
  readonly #processes: Remote<Stoppable>[] = []
  readonly #flags: readonly string[]

  private constructor(flags: readonly string[]) {
    this.#flags = flags
  }

  /** Stops the processes afterwards, the last one first. `flags` are for Node.js. */
  static async run<Result>(use: (stage: Stage) => Promise<Result>, flags: readonly string[] = []): Promise<Result> {
    const stage = new Stage(flags)
    try {
      const result = await use(stage)
      for (const remote of stage.#processes.toReversed()) await remote.ask('stop').then(() => remote.exit())
      return result
    } finally {
      for (const remote of stage.#processes) remote.kill()
    }
  }

  spawn<Api extends Stoppable & Record<keyof Api, (argument: never) => unknown>>(main: string): Remote<Api> {
    const remote = new Remote<Api>(new URL(main, import.meta.url), [...process.execArgv, ...this.#flags])
    this.#processes.push(remote as Remote<Stoppable>)
    return remote
  }

  async wow(config: WowConfig): Promise<Remote<WowCalls>> {
    const remote = this.spawn<WowCalls>('wow-main.ts')
    await remote.ask('start', config)
    return remote
  }

  /** Resolves once the nodes share the partitions. */
  async cluster<const Configs extends readonly WowConfig[]>(
    ...configs: Configs
  ): Promise<{ [Index in keyof Configs]: Remote<WowCalls> }> {
    const nodes = await Promise.all(configs.map((config) => this.wow(config)))
    await Promise.all(nodes.map((node) => node.ask('untilSharing', nodes.length)))
    return nodes as { [Index in keyof Configs]: Remote<WowCalls> }
  }
}

export function accountIds(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `account-${index}`)
}

export async function accountOf(owner: Remote<WowCalls>): Promise<string> {
  return (await owner.ask('owned', accountIds(100)))[0]!
}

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
