/** A store call failed. Any other error from a store counts as one with `unchanged: false`. */
export class StoreError extends Error {
  override readonly name = 'StoreError'
  /** True only where it is certain that the call changed nothing, and never will. */
  readonly unchanged: boolean

  constructor(message: string, options: { unchanged: boolean; cause?: unknown }) {
    super(message, options)
    this.unchanged = options.unchanged
  }
}
