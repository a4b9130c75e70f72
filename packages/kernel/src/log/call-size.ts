export const MAX_REQUESTS = 256

/** How many requests the next call takes. An item's size shows only once it is here, so it goes by the last call's. */
export class CallSize {
  constructor(
    public requests: number,
    private readonly maxBytes: number,
  ) {}

  learn<Item>(found: (Item | undefined)[], bytesOf: (item: Item) => number): (Item | undefined)[] {
    const largest = Math.max(...found.map((item) => (item ? bytesOf(item) : 0)))
    if (largest > 0) {
      const fitting = Math.ceil(this.maxBytes / largest)
      this.requests = Math.min(fitting, Math.max(2 * found.length, this.requests), MAX_REQUESTS)
    }
    return found
  }
}
