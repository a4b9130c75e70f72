import { EventEmitter } from 'node:events'
import type { PgClient, PgPool } from '../connection/pg.ts'

type Answer = Error | 'silence' | 'rows'

/** Gives each call a new client, which answers with the next of `answers`. */
export class FakePool extends EventEmitter implements PgPool {
  readonly options = {}
  readonly totalCount = 0
  readonly idleCount = 0
  readonly waitingCount = 0
  readonly releases: ('kept' | 'destroyed')[] = []
  full = false

  constructor(readonly answers: Answer[] = []) {
    super()
  }

  connect(callback: (error: undefined, client: PgClient) => void): void {
    if (this.full) return
    const client: PgClient = Object.assign(new EventEmitter(), {
      release: (destroy?: boolean) => void this.releases.push(destroy ? 'destroyed' : 'kept'),
      query: (_query: unknown, done: Parameters<PgClient['query']>[1]) => {
        const answer = this.answers.shift()!
        if (answer !== 'silence') done(answer === 'rows' ? null : answer, { rows: [['row']] })
      },
    })
    this.emit('connect', client)
    callback(undefined, client)
  }

  async end(): Promise<void> {}
}
