// A process's side of `Processes`.
import { rmSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Setup } from './processes.ts'

export const setup: Setup = JSON.parse(process.argv[2]!)

/** The parent was killed outright, so nobody else will clean up. */
function leave(): void {
  rmSync(dirname(setup.file), { recursive: true, force: true, maxRetries: 3 })
  process.exit(1)
}
process.on('disconnect', leave)
if (!process.connected) leave()

/** Ten times a second. The first report says that the process has started. */
export function reportToParent(report: () => unknown): void {
  setInterval(() => process.send!(report(), () => {}), 100)
}
