// The processes of one measurement.
import { Remote } from '../harness/remote.ts'
import type { WowCalls, WowConfig } from './wow-main.ts'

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
