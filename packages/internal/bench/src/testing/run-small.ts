import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

/** Runs some rows of a suite at a small size, and gives what it printed. */
export async function runSmall(suite: string, only: string, env: NodeJS.ProcessEnv = process.env): Promise<string> {
  const args = [`${import.meta.dirname}/../main.ts`, suite, '--only', only, '--rounds', '1', '--turn-ms', '20']
  return (await promisify(execFile)(process.execPath, args, { env })).stdout
}
