// The kinds of value that options take, in any package.
import { z } from 'zod'
import { keyProblem, MAX_NAME_BYTES } from './command.ts'
import { MAX_TIMER_MS } from './time/system-clock.ts'

export const durationOption: z.ZodNumber = z.number().positive().max(MAX_TIMER_MS)
export const countOption: z.ZodInt = z.int().positive()

export const nameOption: z.ZodString = z.string().superRefine((name, check) => {
  const problem = keyProblem('a name', name, MAX_NAME_BYTES)
  if (problem !== undefined) check.addIssue(problem)
})

export function functionOption<T>(): z.ZodType<T> {
  return z.custom<T>((value) => typeof value === 'function', 'must be a function')
}

/** An object that is recognised by its methods, and passed on as it is. */
export function portOption<T>(description: string, methods: readonly (keyof T & string)[]): z.ZodType<T> {
  const hasMethods = (value: unknown): boolean =>
    Object(value) === value && methods.every((method) => typeof (value as T)[method] === 'function')
  return z.custom<T>(hasMethods, `must be ${description}`)
}
