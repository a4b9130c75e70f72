import { mkdtempSync, rmSync } from 'node:fs'
import { arch, availableParallelism, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import { forwardMatches } from './forward/matches.ts'
import { compare, type Match } from './harness/compare.ts'
import { TABLE_HEAD, tableRows } from './harness/table.ts'

const BENCHMARKS = new Map<string, (folder: string) => Promise<Match[]>>([['forward', forwardMatches]])
const USAGE = `Usage: pnpm bench [${[...BENCHMARKS.keys()].join(' | ')}]… [--rounds 5] [--turn-ms 1000]`

function readArguments(): { names: string[]; rounds: number; turnMs: number } {
  const count = z.coerce.number().int().positive()
  try {
    const options = {
      rounds: { type: 'string', default: '5' },
      'turn-ms': { type: 'string', default: '1000' },
    } as const
    const { positionals, values } = parseArgs({ options, allowPositionals: true })
    const names = z.array(z.enum([...BENCHMARKS.keys()])).parse(positionals)
    const pace = { rounds: count.parse(values.rounds), turnMs: count.parse(values['turn-ms']) }
    return { names: names.length > 0 ? names : [...BENCHMARKS.keys()], ...pace }
  } catch (error) {
    console.error(`${error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message}\n${USAGE}`)
    return process.exit(2)
  }
}

const { names, ...pace } = readArguments()
const folder = mkdtempSync(join(tmpdir(), 'wow-bench-'))
process.on('exit', () => rmSync(folder, { recursive: true, force: true }))
process.on('SIGINT', () => process.exit(130))

console.log(
  `Node.js ${process.versions.node}, ${availableParallelism()} ${arch()} cores. Medians of ${pace.rounds} turns of ${pace.turnMs} ms.`,
)
for (const name of names) {
  console.log(`\n${name}\n${TABLE_HEAD}`)
  for (const match of await BENCHMARKS.get(name)!(folder)) {
    for await (const comparison of compare(match, pace)) console.log(tableRows(comparison))
  }
}
console.log('\nEvery answer was checked, and every operation took effect once.')
