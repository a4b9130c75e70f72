import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startPostgres, startProxy, type Database } from '@wow/rig'
import type { Venue } from './match.ts'

export class TemporaryVenue implements Venue {
  readonly folder = mkdtempSync(join(tmpdir(), 'wow-bench-'))
  readonly #servers: { stop(): Promise<void> }[] = []
  readonly #removeFolder = (): void => rmSync(this.folder, { recursive: true, force: true })
  #postgres: Database | undefined

  constructor() {
    process.on('exit', this.#removeFolder)
  }

  async postgres(): Promise<string> {
    if (this.#postgres === undefined) this.#servers.push((this.#postgres = await startPostgres()))
    return this.#postgres.url
  }

  async delayed(port: number, delayMs: number): Promise<number> {
    const proxy = await startProxy(port)
    this.#servers.push(proxy)
    proxy.delay(delayMs)
    return proxy.port
  }

  async clear(): Promise<void> {
    for (const server of this.#servers.toReversed()) await server.stop()
    process.off('exit', this.#removeFolder)
    this.#removeFolder()
  }
}
