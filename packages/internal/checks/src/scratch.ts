import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { execa } from 'execa'
import { afterAll } from 'vitest'
import { CHECKOUT } from './workspace.ts'

export const STEP_TIMEOUT_MS = 300_000

export interface RunOptions {
  /** The Node.js program that comes first on PATH. Default: this one. */
  readonly node?: string
  /** Added to the environment. Default: nothing. */
  readonly env?: Record<string, string>
}

/** Gives a program's output, or rejects with it. */
export async function run(cwd: string, [program, ...args]: string[], options: RunOptions = {}): Promise<string> {
  const { node = process.execPath, env } = options
  const PATH = dirname(node) + delimiter + process.env.PATH
  // pnpm sets NODE_PATH, through which `require` would find the checkout's packages.
  const isolated = { ...env, PATH, NODE_PATH: undefined, NODE_ENV: undefined }
  return (await execa(program!, args, { cwd, env: isolated, stdin: 'ignore', timeout: STEP_TIMEOUT_MS })).stdout
}

/** A folder outside the checkout, deleted after the file's tests. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'wow-check-'))
  afterAll(() => rmSync(folder, { recursive: true, force: true }), STEP_TIMEOUT_MS)
  return folder
}

/** Makes a repository of the checkout's files as they are now, committed or not, without what git ignores. */
export async function copyCheckout(target: string): Promise<void> {
  const listed = await run(CHECKOUT, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  mkdirSync(target)
  for (const file of listed.split('\0')) {
    if (file !== '' && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(target, file))
  }
  await run(target, ['git', 'init', '--initial-branch=main'])
  await commitAll(target)
}

export async function commitAll(repository: string): Promise<void> {
  const author = ['-c', 'user.name=Check', '-c', 'user.email=check@example.invalid', '-c', 'commit.gpgsign=false']
  await run(repository, ['git', 'add', '--all'])
  await run(repository, ['git', ...author, 'commit', '--allow-empty', '--no-verify', '--message=Scratch'])
}
