import { join } from 'node:path'
import type { Match } from '../harness/compare.ts'
import { freePort } from '../harness/free-port.ts'
import type { Contender } from '../harness/team.ts'

function pair(name: string, file: string, config: object): Contender {
  const module = new URL(file, import.meta.url)
  return { name, processes: [false, true].map((calls) => ({ module, config: { ...config, calls } })) }
}

/** Routing alone: one process calls, and the other answers. */
export async function forwardMatches(folder: string): Promise<Match[]> {
  const ports = [await freePort(), await freePort()]
  const ours = pair('Wow', 'wow.ts', { file: join(folder, 'forward.db') })
  return [{ ours, theirs: pair('Moleculer, TCP', 'moleculer.ts', { ports }), inFlight: [1, 16, 256] }]
}
