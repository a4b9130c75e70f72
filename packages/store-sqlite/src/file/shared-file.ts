import type { Settings } from '../settings.ts'
import { Connection } from './connection.ts'

/** One connection while the file is in use, so that leases and log share a page cache and a write queue. */
export class SharedFile {
  #connection: Connection | undefined
  #users = 0

  constructor(readonly settings: Settings) {}

  retain(): Connection {
    this.#connection ??= new Connection(this.settings)
    this.#users++
    return this.#connection
  }

  async release(): Promise<void> {
    if (--this.#users > 0) return
    const connection = this.#connection
    this.#connection = undefined
    await connection?.close()
  }
}
