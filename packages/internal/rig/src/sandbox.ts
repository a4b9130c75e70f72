import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import type { Socket } from 'node:net'
import type { Exit, Order, Program } from './keeper.ts'
import { launchedBy, type Launcher } from './launcher.ts'

/** A temporary folder with at most one program running in it. Both go when this process does, however it ends. */
export class Sandbox {
  readonly #keeper: ChildProcess
  readonly #gone: Promise<Exit>
  #exit: Promise<Exit> | undefined
  #waits = 0

  constructor(launcher?: Launcher) {
    // Detached, so that a signal to the whole process group leaves the keeper to clean up.
    this.#keeper = fork(join(import.meta.dirname, 'keeper.ts'), {
      detached: true,
      execArgv: [],
      ...launchedBy(launcher),
      env: { PATH: process.env.PATH, TMPDIR: process.env.TMPDIR, LC_ALL: 'C' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    this.#gone = Promise.all([text(this.#keeper.stderr!), once(this.#keeper, 'exit')]).then(([output]) => ({
      code: null,
      output,
    }))
    this.#keeper.channel?.unref()
    this.#keepThisProcessAlive('unref')
  }

  get running(): boolean {
    return this.#exit !== undefined
  }

  /** Resolves when the program has ended. This process does not stay alive for that. */
  start(program: Program): Promise<Exit> {
    this.#order({ run: program })
    const reported = new Promise<Exit>((resolve) => this.#keeper.once('message', resolve))
    this.#exit = Promise.race([reported, this.#gone]).finally(() => (this.#exit = undefined))
    return this.#exit
  }

  /** Resolves to the end of what the program printed, and rejects unless it succeeds. */
  async runToEnd(program: Program): Promise<string> {
    const { code, output } = await this.#waitFor(this.start(program))
    if (code !== 0) throw new Error(`${program.path} failed:\n${output}`)
    return output
  }

  /** Resolves when the program has ended. */
  async end(signal: NodeJS.Signals): Promise<void> {
    this.#order({ signal })
    await this.#waitFor(this.#exit)
  }

  async discard(): Promise<void> {
    this.#order({ quit: true })
    await this.#waitFor(this.#gone)
  }

  #keepThisProcessAlive(how: 'ref' | 'unref'): void {
    for (const handle of [this.#keeper, this.#keeper.stderr as Socket]) handle[how]()
  }

  #order(order: Order): void {
    // This fails only when the keeper has ended, which settles every wait.
    this.#keeper.send(order, () => {})
  }

  async #waitFor<Value>(pending: Promise<Value> | undefined): Promise<Value> {
    this.#waits++
    this.#keepThisProcessAlive('ref')
    try {
      return await pending!
    } finally {
      if (--this.#waits === 0) this.#keepThisProcessAlive('unref')
    }
  }
}
