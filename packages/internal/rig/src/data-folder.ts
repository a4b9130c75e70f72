// Makes the folder `data` in a sandbox, for a new PostgreSQL server. Both ways resolve to the superuser's password.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { postgresProgram } from './postgres-server.ts'
import { Sandbox } from './sandbox.ts'

interface Template {
  readonly path: string
  readonly password: string
}

/** By the folder of PostgreSQL's programs. Each lasts as long as this process. */
const templates = new Map<string | undefined, Promise<Template>>()

export async function initData(sandbox: Sandbox, programFolder: string | undefined): Promise<string> {
  const password = randomUUID()
  await sandbox.runToEnd({
    ...postgresProgram('initdb', programFolder),
    // --no-sync concerns only the files that initdb writes.
    args: '-D data -U postgres -E UTF8 --locale=C --auth=scram-sha-256 --pwfile=password --no-sync'.split(' '),
    files: { password },
  })
  return password
}

/** Runs `initdb` only the first time, and copies what that made. */
export async function copyData(sandbox: Sandbox, programFolder: string | undefined): Promise<string> {
  if (!templates.has(programFolder)) templates.set(programFolder, makeTemplate(programFolder))
  const { path, password } = await templates.get(programFolder)!
  await sandbox.runToEnd({ path: 'cp', args: ['-Rp', path, 'data'], quitSignal: 'SIGKILL' })
  return password
}

async function makeTemplate(programFolder: string | undefined): Promise<Template> {
  const sandbox = new Sandbox()
  const password = await initData(sandbox, programFolder)
  const sandboxFolder = await sandbox.runToEnd({ path: 'pwd', args: [], quitSignal: 'SIGKILL' })
  return { path: join(sandboxFolder.trim(), 'data'), password }
}
