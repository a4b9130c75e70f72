import { z } from 'zod'

const NOT_A_PORT = 'must be a port number from 0 to 65535'
const port = z.string().trim().regex(/^\d+$/, NOT_A_PORT).transform(Number).pipe(z.int().max(65_535, NOT_A_PORT))
// An empty value is more likely a failed substitution than a wish for the default.
const text = z.string().trim().min(1, 'must not be empty')

const schema = z.object({
  HOST: text.default('127.0.0.1'),
  PORT: port.default(3000),
  INTERNAL_HOST: text.optional(),
  INTERNAL_PORT: port.default(0),
  INTERNAL_ADVERTISE: text.optional(),
  INTERNAL_SECRET: text.transform((list) => list.split(/\s*,\s*/)).optional(),
  DATABASE_URL: text.regex(/^postgres(ql)?:\/\//, 'must start with postgres://').optional(),
  DATABASE_SCHEMA: text.optional(),
  BANK_FILE: text.default('bank.db'),
})

export type Environment = z.output<typeof schema>

/** Its error names each bad variable, and no value. */
export function readEnvironment(): Environment {
  const { data, error } = schema.safeParse(process.env)
  if (error) throw new Error(z.prettifyError(error))
  return data
}
