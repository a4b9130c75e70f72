import { resolve } from 'node:path'
import { optionNamesProblem } from '@wow/cluster-core/toolkit'
import { quote } from '@wow/cluster-core/toolkit'

export interface SqliteStoreOptions {
  /** How long a call waits for a file that others keep locked, before it fails as unchanged. Default: 3,000. */
  readonly busyTimeoutMs?: number | undefined
}

export interface Settings {
  readonly busyTimeoutMs: number
  /** Absolute, so that neither a later `chdir` nor SQLite's reading of `file:` names changes what it means. */
  readonly path: string
}

export function parseSettings(path: unknown, options: SqliteStoreOptions): Settings {
  if (typeof path !== 'string' || path.trim() === '' || path.includes('\0')) {
    throw new TypeError(`sqliteStore: the path must be the name of a file, not ${quote(path)}`)
  }
  const mistake = (problem: string) => new TypeError(`sqliteStore(${JSON.stringify(path)}): ${problem}`)
  if (path === ':memory:') throw mistake('this store needs a file; memoryStore() from @wow/store-memory needs none')
  const problem = optionNamesProblem(options, ['busyTimeoutMs'])
  if (problem !== undefined) throw mistake(problem)
  const { busyTimeoutMs = 3000 } = options
  if (!Number.isFinite(busyTimeoutMs) || busyTimeoutMs < 0) {
    throw mistake(`options.busyTimeoutMs must be a finite number from 0 up, not ${quote(busyTimeoutMs)}`)
  }
  return { path: resolve(path), busyTimeoutMs }
}
