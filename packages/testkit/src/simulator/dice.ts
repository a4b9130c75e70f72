import { seededRandom } from '@wow/channel-memory'

/** Random numbers that follow from a seed. */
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

  /** New dice, whose numbers do not depend on how often these dice are used from now on. */
  fork(): Dice {
    return new Dice(this.between(0, 2 ** 48))
  }
}
