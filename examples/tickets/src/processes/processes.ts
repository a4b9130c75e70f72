import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'

export interface Setup {
  readonly file: string
  readonly providerUrl: string
  readonly revision: 1 | 2
}

export interface Running<Report> {
  /** The latest that it has sent. */
  report: Report
  end(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>
}

/** Starts the nodes and the web tier. One that ends by itself aborts the run. */
export class Processes {
  readonly #children: ChildProcess[] = []
  readonly #run: AbortController

  constructor(run: AbortController) {
    this.#run = run
  }

  async start<Report>(script: 'node' | 'web', setup: Setup): Promise<Running<Report>> {
    const { signal } = this.#run
    signal.throwIfAborted()
    const child = fork(join(import.meta.dirname, `${script}.ts`), [JSON.stringify(setup)])
    this.#children.push(child)
    child.on('exit', (code, how) => {
      if (!child.killed) this.#run.abort(new Error(`A ${script} process ended unexpectedly (${how ?? code})`))
    })
    const [report] = await once(child, 'message', { signal })
    const running: Running<Report> = { report, end: (how) => end(child, how) }
    child.on('message', (latest: Report) => (running.report = latest))
    return running
  }

  async killAll(): Promise<void> {
    await Promise.all(this.#children.map((child) => end(child, 'SIGKILL')))
  }
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (child.kill(signal)) await once(child, 'exit')
}
