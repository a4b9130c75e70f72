import { fork, type ChildProcess } from 'node:child_process'
import type { Load, ProcessApi } from './participant.ts'

export interface Contender {
  readonly name: string
  /** Each module exports `start(config): Promise<Participant>`. They start in this order. */
  readonly processes: readonly { readonly module: URL; readonly config: unknown }[]
}

export interface Turn {
  readonly perSecond: number
  readonly latenciesMs: number[]
  /** Over all processes. */
  readonly cpuMicrosEach: number
  /** Of the largest process, since it started. */
  readonly peakRssMb: number
}

const CALL_TIMEOUT_MS = 120_000

/** The running processes of one contender. */
export class Team {
  readonly #children: ChildProcess[] = []
  #operations = 0

  async start({ processes }: Contender): Promise<void> {
    for (const { module, config } of processes) {
      const child = fork(new URL('process-main.ts', import.meta.url), { serialization: 'advanced' })
      this.#children.push(child)
      await ask(child, 'start', { module: module.href, config })
    }
    await this.#askAll('ready')
  }

  async turn(load: Load): Promise<Turn> {
    const before = await this.#askAll('usage')
    const reports = await this.#askAll('turn', load)
    const after = await this.#askAll('usage')
    const operations = sum(reports.map((report) => report.operations))
    this.#operations += operations
    return {
      perSecond: (operations * 1000) / Math.max(...reports.map((report) => report.elapsedMs)),
      latenciesMs: reports.flatMap((report) => [...report.latenciesMs]),
      cpuMicrosEach: (sum(after.map(({ cpuMs }, index) => cpuMs - before[index]!.cpuMs)) * 1000) / operations,
      peakRssMb: Math.max(...after.map((usage) => usage.peakRssMb)),
    }
  }

  /** Throws unless every operation took effect exactly once. */
  async verifyAndStop(): Promise<void> {
    const effects = sum(await this.#askAll('effects'))
    if (effects !== this.#operations) throw new Error(`${this.#operations} operations had ${effects} effects`)
    await this.#askAll('stop')
  }

  kill(): void {
    for (const child of this.#children) child.kill('SIGKILL')
  }

  #askAll<Method extends keyof ProcessApi>(method: Method, argument?: Argument<Method>): Promise<Answer<Method>[]> {
    return Promise.all(this.#children.map((child) => ask(child, method, argument)))
  }
}

type Argument<Method extends keyof ProcessApi> = Parameters<ProcessApi[Method]>[0]
type Answer<Method extends keyof ProcessApi> = Awaited<ReturnType<ProcessApi[Method]>>

function ask<Method extends keyof ProcessApi>(
  child: ChildProcess,
  method: Method,
  argument?: Argument<Method>,
): Promise<Answer<Method>> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Error(`A measured process did not answer "${method}"`))
    const timer = setTimeout(fail, CALL_TIMEOUT_MS).unref()
    child.once('exit', fail)
    child.once('message', ({ answer }: { answer: Answer<Method> }) => {
      clearTimeout(timer)
      child.off('exit', fail)
      resolve(answer)
    })
    child.send({ method, argument })
  })
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0)
}
