import { constants } from 'node:os'

/** Aborts, with the signal's name, on Ctrl-C and its like, and when the output's reader has gone. */
export function watchForInterruption(): AbortSignal {
  // The listeners stay, so that a second Ctrl-C cannot cut the clean-up short.
  const interruption = new AbortController()
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort(name))
  process.stdout.on('error', () => interruption.abort('SIGPIPE'))
  return interruption.signal
}

export function exitCodeAfter(interrupted: AbortSignal): number {
  return 128 + constants.signals[interrupted.reason as NodeJS.Signals]
}
