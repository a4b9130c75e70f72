import { ROOT_CONTEXT, type Attributes, type Histogram } from '@opentelemetry/api'

const MAX_UNRECORDED = 1024

/** Hands a histogram its values in runs. Amid a node's other work, each record costs more. */
export class Durations {
  readonly #seconds = new Float64Array(MAX_UNRECORDED)
  readonly #labels: Attributes[] = []
  #begun = new WeakSet<Attributes>()
  #count = 0

  constructor(private readonly histogram: Histogram) {}

  add(elapsedMs: number, labels: Attributes): void {
    // The SDK dates a series from its first record, which must come before the collection that ends it.
    if (!this.#begun.has(labels)) {
      this.#begun.add(labels)
      return this.histogram.record(elapsedMs / 1000, labels, ROOT_CONTEXT)
    }
    this.#seconds[this.#count] = elapsedMs / 1000
    this.#labels[this.#count] = labels
    if (++this.#count === MAX_UNRECORDED) this.#flush()
  }

  beforeCollection(): void {
    this.#begun = new WeakSet()
    this.#flush()
  }

  #flush(): void {
    const count = this.#count
    // First, so that a record that throws does not leave the run full.
    this.#count = 0
    for (let index = 0; index < count; index++)
      this.histogram.record(this.#seconds[index]!, this.#labels[index], ROOT_CONTEXT)
  }
}
