import { ValueType, type BatchObservableResult, type Meter, type Observable } from '@opentelemetry/api'
import { BoundedNames } from './labels.ts'
import { DEFINITIONS, type Definition, type Status } from './status-metrics.ts'

export type ReadStatus = () => Status

/** Reports all nodes of a process together, since a label per node would add a value at every restart. */
export class WatchedNodes {
  readonly #nodes = new Set<ReadStatus>()
  readonly #metrics: readonly StatusMetric[]
  readonly observables: Observable[]

  constructor(private readonly meter: Meter) {
    this.#metrics = DEFINITIONS.map((definition) => new StatusMetric(meter, definition))
    this.observables = this.#metrics.map(({ observable }) => observable)
  }

  add(node: ReadStatus): void {
    if (this.#nodes.size === 0) this.meter.addBatchObservableCallback(this.#collect, this.observables)
    this.#nodes.add(node)
  }

  remove(node: ReadStatus): void {
    if (!this.#nodes.delete(node)) return
    if (this.#nodes.size === 0) this.meter.removeBatchObservableCallback(this.#collect, this.observables)
    const last = node()
    for (const metric of this.#metrics) metric.retire(last)
  }

  readonly #collect = (result: BatchObservableResult): void => {
    const statuses = Array.from(this.#nodes, (read) => read())
    for (const metric of this.#metrics) metric.observe(result, statuses)
  }
}

class StatusMetric {
  readonly observable: Observable
  readonly #names = new BoundedNames()
  /** The counters of stopped nodes, which must not fall. Their other values are zero, or the SDK would repeat them. */
  readonly #retired = new Map<string, number>()

  constructor(
    meter: Meter,
    private readonly definition: Definition,
  ) {
    const { name, kind, unit, description, isFractional } = definition
    const valueType = isFractional ? ValueType.DOUBLE : ValueType.INT
    this.observable = meter[`createObservable${kind}`](name, { unit, description, valueType })
  }

  observe(result: BatchObservableResult, statuses: readonly Status[]): void {
    const { kind, label } = this.definition
    const values = new Map(this.#retired)
    for (const [key, value] of statuses.flatMap((status) => this.#read(status))) {
      const before = values.get(key) ?? 0
      values.set(key, kind === 'Gauge' ? Math.max(before, value) : before + value)
    }
    for (const [key, value] of values) result.observe(this.observable, value, label ? { [label]: key } : {})
  }

  retire(status: Status): void {
    for (const [key, value] of this.#read(status))
      this.#retired.set(key, this.definition.kind === 'Counter' ? (this.#retired.get(key) ?? 0) + value : 0)
  }

  #read(status: Status): [string, number][] {
    const read = this.definition.read(status) ?? {}
    if (typeof read === 'number') return [['', read]]
    return Object.entries(read).map(([name, value]) => [this.#names.label(name), value])
  }
}
