import type { Deadline } from '@wow/cluster-core/toolkit'
import type { Environment } from '../environment.ts'
import { LINES_TYPE } from '../protocol.ts'
import { PulledBody } from './pulled-body.ts'
import { SIGNAL_POST_TIMEOUT_MS, type SignalBody } from './signal-post.ts'

/** Leaves the peer a second to answer. */
export const SIGNAL_LINES_MS = SIGNAL_POST_TIMEOUT_MS - 1000

/** A body that stays open for a while and takes batch after batch, which spares each the cost of a request. */
export class SignalLines implements SignalBody {
  readonly contentType = LINES_TYPE
  readonly content: PulledBody
  #age: Deadline | undefined

  /** `onChange` is called when it takes another batch, and when its time is up. */
  constructor(
    private readonly environment: Environment,
    first: readonly string[],
    onChange: () => void,
  ) {
    this.content = new PulledBody(onChange, linesOf(first))
    this.#age = environment.deadlines.add(environment.context.clock.now() + SIGNAL_LINES_MS, () => {
      this.end()
      onChange()
    })
  }

  get isOpen(): boolean {
    return this.#age !== undefined
  }

  get isWanted(): boolean {
    return this.content.isWanted
  }

  /** Only while `isWanted`. */
  add(batch: readonly string[]): void {
    this.content.write(linesOf(batch))
  }

  end(): void {
    this.environment.deadlines.cancel(this.#age)
    this.#age = undefined
    this.content.end()
  }
}

function linesOf(batch: readonly string[]): string {
  return `${batch.join('\n')}\n`
}
