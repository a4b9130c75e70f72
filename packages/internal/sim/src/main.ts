import { minimizeFailure, simulateCluster, type SimulationReport } from '@wow/testkit'
import { CoverageReport } from './coverage-report.ts'
import { parseSimOptions, USAGE, type SimOptions } from './options.ts'
import { sweep } from './sweep.ts'

const SHOWN_OF_EACH_KIND = 3

function summaryOf({ seed, violations }: SimulationReport): string {
  if (violations.length === 0) return `The seed ${seed} passed.`
  const shown = [...Map.groupBy(violations, ({ kind }) => kind).values()]
    .flatMap((ofKind) => ofKind.slice(0, SHOWN_OF_EACH_KIND))
    .map(({ kind, message }) => `  ${kind}: ${message}`)
  return [`The seed ${seed} failed, with ${violations.length} violations:`, ...shown].join('\n')
}

async function replay(seed: number, { nodes, partitions, faults, trace }: SimOptions): Promise<boolean> {
  const report = await simulateCluster({ seed, nodes, partitions, faults })
  console.log([...(trace ? report.trace : []), summaryOf(report), report.hash].join('\n'))
  return report.violations.length === 0
}

async function runMany(seeds: number, { from = 1, nodes, partitions }: SimOptions): Promise<boolean> {
  const shape = { nodes, partitions }
  const coverage = new CoverageReport()
  const timesMs: number[] = []
  let firstFailure = Infinity
  await sweep({ from, seeds, shape }, (result) => {
    coverage.add(result.coverage)
    if (result.failed) firstFailure = Math.min(firstFailure, result.seed)
    const done = timesMs.push(result.elapsedMs)
    if (done % Math.min(Math.ceil(seeds / 10), 500) === 0) console.log(`${done} of ${seeds} seeds`)
  })
  if (firstFailure === Infinity) {
    const medianMs = timesMs.sort((a, b) => a - b)[seeds >> 1]!
    console.log(`\n${coverage}\n\n${seeds} seeds passed. The median one took ${medianMs.toFixed(0)} ms.`)
    return true
  }
  const smallest = await minimizeFailure({ seed: firstFailure, ...shape })
  const shapeFlags = Object.entries(shape).map(([name, value]) => (value === undefined ? '' : ` --${name} ${value}`))
  console.log(`\n${summaryOf(smallest)}\n\nReplay it, with the fewest faults that show it:`)
  console.log(
    `pnpm sim --seed ${firstFailure} --faults ${smallest.faults.join() || 'none'}${shapeFlags.join('')} --trace`,
  )
  return false
}

/** Resolves with the exit code. */
async function main(): Promise<number> {
  let options: SimOptions
  try {
    options = parseSimOptions(process.argv.slice(2))
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`)
    return 2
  }
  if (options.help) {
    console.log(USAGE)
    return 0
  }
  const passed =
    options.seed === undefined ? await runMany(options.seeds!, options) : await replay(options.seed, options)
  return passed ? 0 : 1
}

// A trace is often piped into `head` or `less`.
process.stdout.on('error', () => process.exit())
process.exitCode = await main()
