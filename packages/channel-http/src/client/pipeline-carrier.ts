import type { Carrier, Link } from './carrier.ts'
import type { Failure, Flight } from './flight.ts'
import { Pipeline } from './pipeline.ts'

/** Forwards as lines on one stream at a time. A pipeline that has ended stays until its forwards are answered. */
export class PipelineCarrier implements Carrier {
  readonly places: number
  readonly #pipelines = new Set<Pipeline>()
  #current: Pipeline | undefined

  constructor(private readonly link: Link) {
    this.places = link.environment.settings.pipelineDepth
  }

  get openStreams(): number {
    return this.#pipelines.size
  }

  offer(flight: Flight): boolean {
    if (this.#current?.hasEnded === false) return this.#current.offer(flight)
    if (this.#pipelines.size < this.link.environment.settings.streams) this.#start()
    return false
  }

  endStreams(): void {
    this.#current?.end()
  }

  /** It takes a forward only to write it. */
  withdrawUnwritten(): void {}

  fail(failure: Failure): void {
    for (const pipeline of this.#pipelines) pipeline.fail(failure)
  }

  #start(): void {
    const pipeline = new Pipeline(this.link, () => {
      this.#pipelines.delete(pipeline)
      this.link.streamFinished()
    })
    this.#pipelines.add(pipeline)
    this.#current = pipeline
    pipeline.start()
  }
}
