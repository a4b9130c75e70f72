// Brings the cluster up, runs one of the two modes on it, and takes it down whatever happens.
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import type { RunningConsole } from '@wow/console'
import { crashRun } from './crash-run.ts'
import { openConsole } from './open-console.ts'
import type { DemoOptions } from './options.ts'
import { Screen } from './output/screen.ts'
import { ProcessCluster } from './processes/process-cluster.ts'
import { serve } from './serve.ts'
import type { Stage } from './stage.ts'
import { describeStore, newPostgresStore, newSqliteStore } from './store.ts'

const NODES = ['node-1', 'node-2', 'node-3']

/** Enough for a machine that manages 500 commands a second. */
function timeLimitMs(commands: number): number {
  return 60_000 + 2 * commands
}

export async function runDemo(options: DemoOptions, interrupted: AbortSignal): Promise<void> {
  const ending = new AbortController()
  const fail = (message: string): void => ending.abort(new Error(message))
  const signal = AbortSignal.any([interrupted, ending.signal])
  const screen = new Screen(process.stdout)
  const { location, discard } = options.postgres ? await newPostgresStore() : newSqliteStore()
  let serving = false
  let opening: Promise<RunningConsole> | undefined
  const cluster = new ProcessCluster({
    location,
    signal,
    onOutput: (name, line) => signal.aborted || screen.aside(name, line),
    onCrash(name, how) {
      // Whoever is served may kill a node to see what happens.
      if (!serving) fail(`${name} ended unexpectedly (${how})`)
      else if (!signal.aborted) screen.line(`${name} ended (${how})`)
    },
  })
  const stage = { cluster, location, secret: options.serve ? randomUUID() : undefined, screen, signal }

  async function run(): Promise<void> {
    if (!options.serve) {
      const limitMs = timeLimitMs(options.commands)
      setTimeout(fail, limitMs, `The run did not end within ${Math.round(limitMs / 1000)} s`).unref()
    }
    await startNodes(stage)
    if (!options.serve) return crashRun(stage, options.commands)
    serving = true
    signal.throwIfAborted()
    opening = openConsole(stage)
    await serve(stage, (await opening).url)
    throw new Error('Every node has ended')
  }

  try {
    await Promise.race([once(signal, 'abort'), run()])
    signal.throwIfAborted()
  } finally {
    ending.abort()
    screen.endProgress()
    // The data is about to be deleted, so a graceful stop would save nothing.
    await cluster.killAll()
    await (await opening?.catch(() => undefined))?.stop()
    await discard()
  }
}

async function startNodes({ cluster, location, secret, screen }: Stage): Promise<void> {
  screen.line(`Starting ${NODES.length} processes on ${describeStore(location)}`)
  const processes = await Promise.all(NODES.map((name) => cluster.start(name, { channel: { secret } })))
  await cluster.untilSettled()
  for (const { name, pid, addresses } of processes) {
    screen.line(`  ${name} (pid ${pid}): API ${addresses!.url}, internal port ${addresses!.address}`)
  }
}
