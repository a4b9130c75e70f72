/** The part of a limit that is kept for users who hold little. */
const RESERVE = 0.1

export interface Usage {
  /** By everybody, also outside the API. */
  readonly open: number
  readonly max: number
}

/**
 * Keeps one user from taking all of something that is limited. A user may go beyond their share, since many services
 * give one `user` to all their visitors, but not into the reserve.
 */
export class UserShares<User> {
  readonly #held = new Map<User, number>()

  constructor(readonly share: number) {}

  /** `usage` includes `amount`. */
  allows(user: User, amount: number, { open, max }: Usage): boolean {
    return max - open >= Math.floor(max * RESERVE) || (this.#held.get(user) ?? 0) + amount <= this.share
  }

  add(user: User, amount: number): void {
    const held = (this.#held.get(user) ?? 0) + amount
    if (held === 0) this.#held.delete(user)
    else this.#held.set(user, held)
  }
}
