import type { TestCluster } from '../cluster/test-cluster.ts'
import type { Journal } from './journal.ts'

/** Checks that no two nodes accept one partition. */
export class OwnerWatch {
  /** After a step of the store's clock, two owners are allowed until this time. */
  pausedUntil = 0
  #isDue = false

  constructor(
    private readonly cluster: TestCluster,
    private readonly journal: Journal,
  ) {}

  checkSoon(): void {
    if (this.#isDue) return
    this.#isDue = true
    this.cluster.clock.defer(() => {
      this.#isDue = false
      if (this.cluster.clock.now() >= this.pausedUntil) this.#check()
    })
  }

  /** A frozen node counts: it could thaw at this very moment. */
  #check(): void {
    const owners = new Map<string, string>()
    for (const node of this.cluster.nodes.filter(({ process }) => process.state !== 'killed')) {
      for (const [context, partitions] of Object.entries(node.status().held)) {
        for (const key of partitions.map((partition) => `${context}/${partition}`)) {
          if (owners.has(key))
            this.journal.violate('two-owners', `${owners.get(key)} and ${node.name} both accept ${key}`)
          owners.set(key, node.name)
        }
      }
    }
  }
}
