import { parseArgs } from 'node:util'
import { z } from 'zod'

export const USAGE = `Usage:
  pnpm sim --seed N [--trace] [--faults 2,5]   Replays one run. Its last line is the hash of its trace.
  pnpm sim --seeds N [--from 1]                Runs N seeds on all cores, and stops at the first that fails.

  --faults   carries out only these of the seed's faults, or "none"
  --nodes N, --partitions N   in place of what the seed picks`

const whole = z
  .string()
  .regex(/^\s*\d+([,_]\d{3})*\s*$/, 'must be a whole number')
  .transform((text) => Number(text.replace(/[,_]/g, '')))
  .pipe(z.int())
const count = whole.pipe(z.int().positive('must be at least 1'))

const schema = z
  .object({
    seed: whole.optional(),
    seeds: count.optional(),
    from: whole.optional(),
    nodes: count.optional(),
    partitions: count.optional(),
    faults: z
      .string()
      .transform((list) => (list === 'none' ? [] : list.split(',')))
      .pipe(z.array(count))
      .optional(),
    trace: z.boolean().default(false),
    help: z.boolean().default(false),
  })
  .refine(
    ({ seed, seeds, help }) => help || (seed === undefined) !== (seeds === undefined),
    'Give either --seed or --seeds',
  )
  .refine(
    ({ seeds, trace, faults }) => seeds === undefined || (!trace && !faults),
    '--trace and --faults go with --seed',
  )
  .refine(({ seed, from }) => seed === undefined || from === undefined, '--from goes with --seeds')

export type SimOptions = z.output<typeof schema>

/** Throws an error that names the flag. */
export function parseSimOptions(args: string[]): SimOptions {
  const [text, flag] = [{ type: 'string' }, { type: 'boolean' }] as const
  const options = {
    seed: text,
    seeds: text,
    from: text,
    nodes: text,
    partitions: text,
    faults: text,
    trace: flag,
    help: flag,
  }
  const parsed = schema.safeParse(parseArgs({ args, options }).values)
  if (parsed.success) return parsed.data
  throw new Error(
    parsed.error.issues
      .map(({ path: [name], message }) => (name ? `--${String(name)} ${message}` : message))
      .join('\n'),
  )
}
