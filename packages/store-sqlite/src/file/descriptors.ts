import { fstatSync, readdirSync, statSync, type BigIntStats } from 'node:fs'

/** Identifies a file whatever its name. No other file gets the same id while this one is open, even if it is deleted. */
export function fileId(stats: BigIntStats | undefined): string | undefined {
  return stats && `${stats.dev}:${stats.ino}`
}

export function fileIdAt(path: string): string | undefined {
  return fileId(statSync(path, { bigint: true, throwIfNoEntry: false }))
}

/** This process's descriptors of these files. Empty where there is no /dev/fd, as on Windows. */
export function descriptorsOf(...ids: (string | undefined)[]): number[] {
  const descriptors = unlessClosed(() => readdirSync('/dev/fd').map(Number)) ?? []
  return descriptors.filter((descriptor) =>
    unlessClosed(() => ids.includes(fileId(fstatSync(descriptor, { bigint: true })))),
  )
}

/** Another thread may close a descriptor at any moment. */
export function unlessClosed<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
