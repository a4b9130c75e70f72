import { setTimeout as sleep } from 'node:timers/promises'
import pg from 'pg'
import { check } from '../durable/work.ts'

/** Counts on the driver's prototype, which also covers connections that a store opens outside its pool. */
export class QueryCounter {
  #queries = 0

  constructor() {
    pg.Client.prototype.query = new Proxy(pg.Client.prototype.query, {
      apply: (query, client, args) => {
        this.#queries++
        return Reflect.apply(query, client, args)
      },
    })
  }

  /** Waits so long, and gives the queries a second of this process. Throws if it had counted none before. */
  async rateOver(durationMs: number): Promise<number> {
    const [before, start] = [this.#queries, performance.now()]
    check(before > 0, 'no query was counted')
    await sleep(durationMs)
    return ((this.#queries - before) * 1000) / (performance.now() - start)
  }
}
