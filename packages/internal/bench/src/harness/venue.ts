import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { startPostgres, startProxy, type Database } from '@wow/rig'
import pg from 'pg'
import type { Venue } from './match.ts'
import { startRedis } from './redis.ts'

export async function inVenue<Result>(use: (venue: Venue) => Promise<Result>): Promise<Result> {
  const venue = new TemporaryVenue()
  return use(venue).finally(() => venue.clear())
}

/** The URL of a further database on the venue's server. */
export async function newDatabase(venue: Venue, name: string): Promise<string> {
  const url = new URL(await venue.postgres())
  const pool = new pg.Pool({ connectionString: url.href })
  await pool.query(`CREATE DATABASE ${name}`).finally(() => pool.end())
  url.pathname = name
  return url.href
}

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

  async redis(): Promise<number> {
    const server = await startRedis(this.folder)
    this.#servers.push(server)
    return server.port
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
