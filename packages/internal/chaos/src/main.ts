import { parseArgs } from 'node:util'
import { startPostgres } from '@wow/rig'
import { exitCodeAfter, Screen, watchForInterruption } from 'demo'
import { runScenario, type Venue } from './run-scenario.ts'
import type { Scenario } from './scenario.ts'
import { SCENARIOS } from './scenarios/index.ts'
import { tableText, type Row } from './table.ts'

const USAGE = `Usage: pnpm chaos [--verbose] [scenario...]

Runs three bank processes on a throwaway PostgreSQL through faults, checks the
log against every answer, a read model, a reaction and timers against the log,
and prints what it measured. Default: every scenario.

${[...SCENARIOS].map(([name, { title }]) => `  ${name.padEnd(18)}${title}`).join('\n')}

  --verbose         Show what the nodes print.
  -h, --help        Show this.`

interface Options {
  readonly scenarios: readonly Scenario[]
  readonly verbose?: boolean
  readonly help?: boolean
}

const screen = new Screen(process.stdout)

function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args: args.filter((arg) => arg !== '--'),
    allowPositionals: true,
    options: { verbose: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  })
  const names = positionals.length > 0 ? positionals : [...SCENARIOS.keys()]
  const stranger = names.find((name) => !SCENARIOS.has(name))
  if (stranger !== undefined) throw new Error(`There is no scenario ${JSON.stringify(stranger)}`)
  return { ...values, scenarios: names.map((name) => SCENARIOS.get(name)!) }
}

/** A scenario that breaks down is a missed bar, and the others still run. */
async function measure(scenario: Scenario, venue: Venue): Promise<Row> {
  const { title } = scenario
  screen.line(title)
  try {
    const { findings, safety, readModel, reaction, timers, notes } = await runScenario(scenario, venue)
    for (const note of notes) screen.line(`  ${note}`)
    return { title, findings: [...findings, safety, readModel, ...(reaction ? [reaction] : []), timers] }
  } catch (error) {
    venue.interrupted.throwIfAborted()
    screen.line(`  ${(error as Error).message}`)
    return { title, findings: [{ bar: 'Runs to its end', measured: 'see above', met: false }] }
  }
}

async function measureAll({ scenarios, verbose }: Options, interrupted: AbortSignal): Promise<Row[]> {
  const onOutput = (name: string, line: string): void => void (verbose && screen.aside(name, line))
  const rows = []
  for (const scenario of scenarios) {
    // A server each, so that none inherits the vacuuming or the outage of the one before.
    const database = await startPostgres()
    rows.push(await measure(scenario, { database, interrupted, onOutput }).finally(database.stop))
  }
  return rows
}

/** Resolves with the exit code. */
async function main(): Promise<number> {
  const interrupted = watchForInterruption()
  let options: Options | undefined
  try {
    options = parseOptions(process.argv.slice(2))
    const rows = options.help ? [] : await measureAll(options, interrupted)
    screen.line(options.help ? USAGE : `\n${tableText(rows)}`)
    return rows.every(({ findings }) => findings.every(({ met }) => met)) ? 0 : 1
  } catch (error) {
    if (interrupted.aborted) return exitCodeAfter(interrupted)
    console.error((error as Error).message + (options ? '' : `\n\n${USAGE}`))
    return options ? 1 : 2
  }
}

process.exitCode = await main()
