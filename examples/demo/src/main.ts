import { constants } from 'node:os'
import { runDemo } from './demo.ts'
import { parseDemoOptions, USAGE, type DemoOptions } from './options.ts'

/** Resolves with the exit code. */
async function main(): Promise<number> {
  let options: DemoOptions
  try {
    options = parseDemoOptions(process.argv.slice(2))
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`)
    return 2
  }
  if (options.help) {
    console.log(USAGE)
    return 0
  }

  // The listeners stay, so that a second Ctrl-C cannot cut the clean-up short.
  const interruption = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort(name))
  process.stdout.on('error', () => interruption.abort('SIGPIPE'))

  try {
    await runDemo(options, interruption.signal)
    return 0
  } catch (error) {
    const { aborted, reason } = interruption.signal
    // Ctrl-C is how serving is meant to end, but a run that was cut short has proved nothing.
    if (aborted) return options.serve ? 0 : 128 + constants.signals[reason as NodeJS.Signals]
    console.error(`The demo failed. ${(error as Error).message}`)
    return 1
  }
}

process.exitCode = await main()
