import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect, onTestFinished } from 'vitest'

const ROOT = join(import.meta.dirname, '../../../..')

/** The root's `demo` script in a shell that traps SIGINT, as pnpm runs it. All is built already, so turbo does nothing. */
function asPnpmScript(args: string[]): string[] {
  const { scripts } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))
  return ['/bin/sh', '-c', `trap : INT; turbo() { :; }; ${scripts.demo} "$@"`, 'sh', ...args]
}

/** Runs the demo in a process group and a temporary folder of its own, so that whatever it leaves can be seen. */
export function startDemo(args: string[], env: Record<string, string> = {}, { viaScript = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'wow demo test-'))
  // Under root, PostgreSQL runs as another user.
  chmodSync(folder, 0o777)
  const [program, ...rest] = viaScript
    ? asPnpmScript(args)
    : [process.execPath, join(import.meta.dirname, '../main.ts'), ...args]
  const child = spawn(program!, rest, {
    cwd: ROOT,
    detached: true,
    env: {
      TMPDIR: folder,
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      ...(viaScript && { PATH: dirname(process.execPath) }),
      ...env,
    },
  })
  const pid = child.pid!
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk))
  const ended = once(child, 'close').then(([code]) => ({ code, output }))

  function signalGroup(signal: NodeJS.Signals | 0): boolean {
    try {
      return process.kill(-pid, signal)
    } catch {
      return false
    }
  }
  onTestFinished(async () => {
    signalGroup('SIGKILL')
    await ended
    rmSync(folder, { recursive: true, maxRetries: 3 })
  })

  return {
    child,
    ended,
    signalGroup,
    leftovers: () => ({ processes: signalGroup(0), files: readdirSync(folder) }),
    async printed(text: string) {
      await expect.poll(() => output, { timeout: 25_000 }).toContain(text)
      return output
    },
  }
}

export const NOTHING = { processes: false, files: [] }
