// A process that owns one temporary folder and runs one program at a time in it. It outlives its parent just long
// enough to end the program and delete the folder, which no exit handler could do after a SIGKILL.
import { spawn, spawnSync, type ChildProcess } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export interface Program {
  readonly path: string
  /** Paths in these are relative to the folder. */
  readonly args: readonly string[]
  /** Written into the folder first, by name. */
  readonly files?: Record<string, string>
  /** Ends the program at once, with its own children. */
  readonly quitSignal: NodeJS.Signals
}

export type Order = { readonly run: Program } | { readonly signal: NodeJS.Signals } | { readonly quit: true }

export interface Exit {
  readonly code: number | null
  /** The end of what it printed. */
  readonly output: string
}

const KEPT_OUTPUT_CHARS = 4000

/** Both servers refuse to run as root. */
function leaveRoot(): void {
  if (process.getuid?.() !== 0) return
  for (const user of ['postgres', 'nobody']) {
    const { status, stdout } = spawnSync('/usr/bin/id', ['-g', user], { encoding: 'utf8' })
    if (status !== 0) continue
    process.setgroups!([])
    process.setgid!(Number(stdout))
    process.setuid!(user)
    return
  }
  throw new Error('There is neither a postgres nor a nobody user to run the server as')
}

leaveRoot()
const folder = mkdtempSync(join(tmpdir(), 'wow-rig-'))
process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
let running: { child: ChildProcess; program: Program } | undefined

function run(program: Program): void {
  // PostgreSQL ignores a password file that others may read.
  for (const [name, text] of Object.entries(program.files ?? {}))
    writeFileSync(join(folder, name), text, { mode: 0o600 })
  const child = spawn(program.path, program.args, { cwd: folder })
  running = { child, program }
  let output = ''
  const keep = (text: unknown): void => void (output = (output + String(text)).slice(-KEPT_OUTPUT_CHARS))
  for (const stream of [child.stdout, child.stderr]) stream.on('data', keep)
  child.on('error', keep)
  // The pipes close only when the program's own children have gone too.
  child.on('close', (code) => {
    running = undefined
    process.send!({ code, output } satisfies Exit, () => {})
  })
}

/** With the channel closed and the program gone, nothing keeps this process alive. */
function quit(): void {
  if (process.connected) process.disconnect!()
  running?.child.kill(running.program.quitSignal)
}

process.on('disconnect', quit).on('SIGTERM', quit)
process.on('message', (order: Order) => {
  if ('quit' in order) quit()
  else if ('signal' in order) running?.child.kill(order.signal)
  else if (process.connected) run(order.run)
})
