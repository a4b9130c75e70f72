import { fork, type ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import type { StoreLocation } from '../store.ts'
import { batched } from './batched.ts'
import type { Addresses, Call, Calls, Counters, Report, Return } from './messages.ts'

export interface BankProcessOptions {
  readonly name: string
  readonly location: StoreLocation
  /** Gets each line that the process prints. */
  readonly onOutput: (line: string) => void
}

/** The demo's handle on one start of one process. */
export class BankProcess {
  readonly name: string
  /** Says how it ended. */
  readonly ended: Promise<string>
  /** Known once it has started. */
  addresses: Addresses | undefined
  /** As last reported. */
  counters: Counters = { held: 0, forwarded: 0, degraded: 0 }
  readonly #child: ChildProcess
  readonly #open = new Map<number, (returned: Omit<Return, 'seq'>) => void>()
  // A batch that cannot be sent is settled when the process ends.
  readonly #enqueue = batched<Call>((calls) => this.#child.send(calls, () => {}))
  #lastSeq = 0

  constructor({ name, location, onOutput }: BankProcessOptions) {
    this.name = name
    const child = fork(join(import.meta.dirname, 'child.ts'), [JSON.stringify(location)], { silent: true })
    this.#child = child
    for (const input of [child.stdout!, child.stderr!]) createInterface({ input }).on('line', onOutput)
    child.on('message', (report: Report) => this.#receive(report))
    child.on('error', (error) => onOutput(error.message))
    this.ended = new Promise((resolve) => {
      child.on('close', (code, signal) => {
        for (const settle of this.#open.values()) settle({})
        this.#open.clear()
        resolve(signal ?? `exit code ${code}`)
      })
    })
  }

  get pid(): number | undefined {
    return this.#child.pid
  }

  get killed(): boolean {
    return this.#child.killed
  }

  get live(): boolean {
    return this.addresses !== undefined && this.#child.connected && !this.killed
  }

  /** Resolves with `undefined` if the process ends before it answers. */
  call<Method extends keyof Calls>(
    method: Method,
    ...[argument]: Parameters<Calls[Method]>
  ): Promise<Awaited<ReturnType<Calls[Method]>> | undefined> {
    if (!this.live) return Promise.resolve(undefined)
    return new Promise((resolve, reject) => {
      const seq = ++this.#lastSeq
      this.#open.set(seq, ({ value, error }) =>
        error === undefined ? resolve(value as never) : reject(new Error(`${this.name}, ${method}: ${error}`)),
      )
      this.#enqueue({ seq, method, argument })
    })
  }

  async kill(): Promise<void> {
    this.#child.kill('SIGKILL')
    await this.ended
  }

  #receive(report: Report): void {
    if ('started' in report) {
      this.addresses = report.started
      return
    }
    this.counters = report.counters
    for (const returned of report.returns) {
      this.#open.get(returned.seq)?.(returned)
      this.#open.delete(returned.seq)
    }
  }
}
