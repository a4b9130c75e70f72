import { runDemo } from './demo.ts'
import { exitCodeAfter, watchForInterruption } from './interruption.ts'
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

  const interrupted = watchForInterruption()
  try {
    await runDemo(options, interrupted)
    return 0
  } catch (error) {
    // Ctrl-C is how serving is meant to end, but a run that was cut short has proved nothing.
    if (interrupted.aborted) return options.serve ? 0 : exitCodeAfter(interrupted)
    console.error(`The demo failed. ${(error as Error).message}`)
    return 1
  }
}

process.exitCode = await main()
