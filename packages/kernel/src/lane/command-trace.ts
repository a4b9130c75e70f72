import type { Command, Span } from '@wow/cluster-core'
import type { Reporter } from '@wow/cluster-core/toolkit'

/** The stages of one sampled command in its lane. Each ends when the next begins. */
export class CommandTrace {
  #span: Span | undefined

  constructor(
    private readonly reporter: Reporter,
    private readonly command: Command,
    private readonly parent: string,
  ) {
    this.enter('lane')
  }

  /** For the command's row. It is passed on also by a node that records no spans itself. */
  get trace(): string {
    return this.#span?.trace ?? this.parent
  }

  enter(name: 'lane' | 'decide' | 'commit'): void {
    this.end()
    this.#span = this.reporter.begin({ name, command: this.command, parent: this.parent })
  }

  decide<T>(work: () => T): T {
    this.enter('decide')
    return this.#span?.within ? this.#span.within(work) : work()
  }

  end(): void {
    this.#span?.end()
    this.#span = undefined
  }
}
