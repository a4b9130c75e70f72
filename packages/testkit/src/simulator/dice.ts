import { seededRandom } from '@wow/channel-memory'

/** Chance that follows from a seed. */
export class Dice {
  /** Uniform in [0, 1). */
  readonly next: () => number

  constructor(seed: number) {
    this.next = seededRandom(seed)
  }

  /** An integer, both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1))
  }

  chance(probability: number): boolean {
    return this.next() < probability
  }

  pick<const Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)]!
  }

  /** Dice whose throws do not depend on how often these are thrown from now on. */
  fork(): Dice {
    return new Dice(this.between(0, 2 ** 48))
  }
}
