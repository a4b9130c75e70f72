import { ROOT_CONTEXT, type Attributes, type Histogram } from '@opentelemetry/api'

const MAX_UNRECORDED = 1024

/** Records a histogram's values in batches, which is cheaper than one by one between a node's other work. */
export class Durations {
  readonly #seconds = new Float64Array(MAX_UNRECORDED)
  readonly #labels: Attributes[] = []
  #startedSeries = new WeakSet<Attributes>()
  #count = 0

  constructor(private readonly histogram: Histogram) {}

  add(elapsedMs: number, labels: Attributes): void {
    // A series starts at its first record, which must be earlier than the collection. So record that one at once.
    if (!this.#startedSeries.has(labels)) {
      this.#startedSeries.add(labels)
      return this.histogram.record(elapsedMs / 1000, labels, ROOT_CONTEXT)
    }
    this.#seconds[this.#count] = elapsedMs / 1000
    this.#labels[this.#count] = labels
    if (++this.#count === MAX_UNRECORDED) this.#flush()
  }

  beforeCollection(): void {
    this.#startedSeries = new WeakSet()
    this.#flush()
  }

  #flush(): void {
    const count = this.#count
    // Reset first, so that the batch does not stay full if `record` throws.
    this.#count = 0
    for (let index = 0; index < count; index++)
      this.histogram.record(this.#seconds[index]!, this.#labels[index], ROOT_CONTEXT)
  }
}
