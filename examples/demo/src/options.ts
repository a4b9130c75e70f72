import { parseArgs } from 'node:util'

export const DEFAULT_COMMANDS = 50_000
/** Every command, answer and row is kept in memory for the check. */
const MAX_COMMANDS = 1_000_000

export const USAGE = `Usage: pnpm demo [--postgres] [--commands N | --serve]

Starts three bank processes, sends commands through all of them, kills one
midway, and checks the stored log against every answer.

  --postgres    Use PostgreSQL, not SQLite: DATABASE_URL, or a throwaway server.
  --commands N  How many to send, up to ${MAX_COMMANDS}. Default: ${DEFAULT_COMMANDS}.
  --serve       Stay up under a light load until Ctrl-C. Print the console's
                address, and curl lines to try.
  -h, --help    Show this.`

export interface DemoOptions {
  readonly commands: number
  readonly postgres: boolean
  readonly serve: boolean
  readonly help: boolean
}

export function parseDemoOptions(args: string[]): DemoOptions {
  const { values } = parseArgs({
    // `pnpm demo -- --serve` passes the separator on.
    args: args.filter((arg) => arg !== '--'),
    options: {
      commands: { type: 'string' },
      postgres: { type: 'boolean' },
      serve: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  })
  const { commands = String(DEFAULT_COMMANDS), postgres = false, serve = false, help = false } = values
  if (serve && values.commands !== undefined) throw new Error('--serve runs until Ctrl-C, so it takes no --commands')
  if (!/^[1-9]\d*$/.test(commands) || Number(commands) > MAX_COMMANDS) {
    throw new Error(`--commands must be 1 to ${MAX_COMMANDS}, in digits alone, not ${JSON.stringify(commands)}`)
  }
  return { commands: Number(commands), postgres, serve, help }
}
