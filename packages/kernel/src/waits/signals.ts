// What nodes tell each other about waits. Any of it may be lost: the checkpoints say the same, only later.
import { z } from 'zod'

export const MAX_WAITED_SUBSCRIPTIONS = 16

/** A forward's `wait`: whom to tell, of what, and for how long. */
export const waitRequestSchema = z.object({
  node: z.string(),
  wait: z.int(),
  subscriptions: z.array(z.string()).max(MAX_WAITED_SUBSCRIPTIONS),
  timeoutMs: z.number(),
})

/** `handled: false` says only that the checkpoints are worth a look, since the sender may not know of a resume. */
const handledSchema = z.object({
  kind: z.literal('handled'),
  node: z.string(),
  wait: z.int(),
  subscription: z.string(),
  handled: z.boolean(),
})

/** From a node that wrote beside the owner. */
const appendedSchema = z.object({
  kind: z.literal('appended'),
  context: z.string(),
  partition: z.int(),
  offset: z.int(),
  /** The row is the tombstone of this aggregate, so what is kept of it in memory must go. */
  erased: z.object({ aggregate: z.string(), id: z.string() }).optional(),
})

export const signalSchema = z.discriminatedUnion('kind', [handledSchema, appendedSchema])

export type WaitRequest = z.output<typeof waitRequestSchema>
export type Handled = z.output<typeof handledSchema>
export type Appended = z.output<typeof appendedSchema>
