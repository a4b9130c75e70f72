import { resolve } from 'node:path'
import { isRecord, quote, unknownOptionText } from '@wow/cluster-core/toolkit'

export interface SqliteStoreOptions {
  /** How long a call waits for a file that others keep locked, before it fails as unchanged. Default: 3,000. */
  readonly busyTimeoutMs?: number | undefined
}

export interface Settings {
  readonly busyTimeoutMs: number
  /** Absolute, so that neither a later `chdir` nor SQLite's reading of `file:` names changes what it means. */
  readonly path: string
}

export function parseSettings(path: unknown, options: unknown): Settings {
  if (typeof path !== 'string' || path.trim() === '' || path.includes('\0')) {
    throw new TypeError(`sqliteStore: the path must be the name of a file, not ${quote(path)}`)
  }
  const mistake = (problem: string) => new TypeError(`sqliteStore(${JSON.stringify(path)}): ${problem}`)
  if (path === ':memory:') throw mistake('this store needs a file; memoryStore() from @wow/store-memory needs none')
  if (!isRecord(options)) throw mistake(`options must be an object, not ${quote(options)}`)
  const { busyTimeoutMs = 3000, ...others } = options
  const strays = Object.keys(others).map((key) => unknownOptionText(key, ['busyTimeoutMs']))
  if (strays.length > 0) throw mistake(strays.join('; '))
  if (typeof busyTimeoutMs !== 'number' || !Number.isFinite(busyTimeoutMs) || busyTimeoutMs < 0) {
    throw mistake(`options.busyTimeoutMs must be a finite number from 0 up, not ${quote(busyTimeoutMs)}`)
  }
  return { path: resolve(path), busyTimeoutMs }
}
