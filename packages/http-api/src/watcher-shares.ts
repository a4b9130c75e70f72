import type { Caller } from '@wow/kernel'
import { BUSY, Problem } from './problem.ts'
import { UserShares } from './user-shares.ts'

/** Keeps one user's streams from using up `maxWatchers`. */
export class WatcherShares {
  readonly #shares: UserShares<string>

  constructor(
    private readonly caller: Pick<Caller, 'watcherUsage'>,
    watchersPerUser = Math.min(1000, Math.ceil(caller.watcherUsage().max / 20)),
  ) {
    this.#shares = new UserShares(watchersPerUser)
  }

  /** Takes the user of each watcher that is about to open, and gives a function that frees them. Throws a `Problem`. */
  take(users: readonly string[]): () => void {
    const shares = this.#shares
    const { open, max } = this.caller.watcherUsage()
    const usage = { open: open + users.length, max }
    if (usage.open > max) throw BUSY
    for (const [user, { length }] of Map.groupBy(users, (each) => each))
      if (!shares.allows(user, length, usage))
        throw Problem.overShare(`The server is nearly full, so one user may watch only ${shares.share} aggregates.`)
    for (const user of users) shares.add(user, 1)
    return () => users.forEach((user) => shares.add(user, -1))
  }
}
