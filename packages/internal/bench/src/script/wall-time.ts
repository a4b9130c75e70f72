// How long a script takes that sends one command to a running node, from its spawn until it has exited by itself.
import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { httpChannel } from '@wow/channel-http'
import { createNode } from '@wow/kernel'
import { check } from '../durable/work.ts'
import { openStore, untilSharing } from '../durable/wow.ts'
import { quantile } from '../harness/compare.ts'
import type { Venue } from '../harness/match.ts'
import { rounded } from '../harness/table.ts'
import type { Finding } from '../limits/finding.ts'
import { counter } from './counter.js'

const SCRIPT = join(import.meta.dirname, 'one-command.js')
const RUN_TIMEOUT_MS = 20_000

interface Script {
  readonly what: string
  readonly database: (venue: Venue) => string | Promise<string>
}

export const SCRIPTS: readonly Script[] = [
  { what: 'A script that sends one command, on SQLite', database: ({ folder }) => join(folder, 'script.db') },
  { what: 'A script that sends one command, on PostgreSQL', database: (venue) => venue.postgres() },
]

export async function scriptFinding(script: Script, venue: Venue, rounds: number): Promise<Finding> {
  const database = await script.database(venue)
  const { store, end } = await openStore(database)
  const node = await createNode({ service: 'bench', aggregates: [counter], store, channel: httpChannel() })
  try {
    await untilSharing(node, 1)
    const [scriptMs, bareMs]: [number[], number[]] = [[], []]
    for (let round = 0; round < rounds; round++) {
      scriptMs.push(await wallTimeMs([SCRIPT, database]))
      bareMs.push(await wallTimeMs(['-e', '']))
    }
    const { state } = await node.ref(counter, 'runs').read()
    check(state === rounds, state)
    const [median, slowest, bare] = [quantile(scriptMs, 0.5), Math.max(...scriptMs), quantile(bareMs, 0.5)]
    return {
      what: script.what,
      measured: `${rounded(median)} ms, at most ${rounded(slowest)}; \`node -e ''\` takes ${rounded(bare)} ms`,
      bar: { text: 'under 1 s', met: median < 1000 },
    }
  } finally {
    await node.stop().then(end)
  }
}

async function wallTimeMs(args: string[]): Promise<number> {
  const startedAt = performance.now()
  await promisify(execFile)(process.execPath, args, { timeout: RUN_TIMEOUT_MS })
  return performance.now() - startedAt
}
