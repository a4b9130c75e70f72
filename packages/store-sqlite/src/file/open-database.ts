import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { unchangedError } from './file-errors.ts'

/** Creates a missing file, and neither reads nor writes an existing one. */
export function openDatabase(path: string): DatabaseSync {
  try {
    checkPath(path)
    return new DatabaseSync(path, { timeout: 0, enableForeignKeyConstraints: true })
  } catch (error) {
    throw unchangedError(path, error)
  }
}

/** SQLite has one vague message for most of these. */
function checkPath(path: string): void {
  const directory = dirname(path)
  const parent = statSync(directory, { throwIfNoEntry: false })
  if (parent === undefined) throw unchangedError(path, `the directory ${directory} does not exist`)
  if (!parent.isDirectory()) throw unchangedError(path, `${directory} is not a directory`)
  const file = statSync(path, { throwIfNoEntry: false })
  if (file === undefined) return
  if (!file.isFile()) throw unchangedError(path, file.isDirectory() ? 'it is a directory' : 'it is not a regular file')
  // SQLite takes a file of one byte for an empty one, and overwrites it.
  if (file.size === 1) throw unchangedError(path, 'file is not a database')
}
